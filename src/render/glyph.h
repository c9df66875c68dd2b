/* The characters that we draw with, and what stands for them where only ASCII can be shown. */
#ifndef RENDER_GLYPH_H
#define RENDER_GLYPH_H

#include <stdint.h>

/* Code points. Text may also hold these, and ← → ↑ ↓ – ± × ≤ ≥ and the like, as plain UTF-8. */
enum {
    GLYPH_ACROSS = 0x2500,    /* ─ */
    GLYPH_UPRIGHT = 0x2502,   /* │ */
    GLYPH_DASHES = 0x2504,    /* ┄ */
    GLYPH_DOTTED = 0x250a,    /* ┊ */
    GLYPH_CORNER = 0x2514,    /* └ */
    GLYPH_TEE_RIGHT = 0x251c, /* ├ */
    GLYPH_TEE_LEFT = 0x2524,  /* ┤ */
    GLYPH_TEE_DOWN = 0x252c,  /* ┬ */
    GLYPH_TEE_UP = 0x2534,    /* ┴ */
    GLYPH_CROSS = 0x253c,     /* ┼ */
    GLYPH_DOUBLE = 0x2550,    /* ═ */
    GLYPH_BEND = 0x256d,      /* ╭, and then ╮ ╯ ╰ */
    GLYPH_TOP_HALF = 0x2580,  /* ▀ */
    GLYPH_EIGHTH = 0x2581,    /* ▁, and each next code an eighth higher */
    GLYPH_LOW_HALF = 0x2584,  /* ▄ */
    GLYPH_BLOCK = 0x2588,     /* █, and each next code an eighth narrower */
    GLYPH_LIGHT = 0x2591,     /* ░ */
    GLYPH_MEDIUM = 0x2592,    /* ▒ */
    GLYPH_DARK = 0x2593,      /* ▓ */
    GLYPH_SQUARE = 0x25a0,    /* ■ */
    GLYPH_UP = 0x25b2,        /* ▲ */
    GLYPH_DOWN = 0x25bc,      /* ▼ */
    GLYPH_DIAMOND = 0x25c6,   /* ◆ */
    GLYPH_RING = 0x25cb,      /* ○ */
    GLYPH_DISC = 0x25cf,      /* ● */
    GLYPH_BRAILLE = 0x2800,   /* blank; each of its low eight bits is a dot */
    GLYPH_BULLET = 0x2022,    /* • */
    GLYPH_DOT = 0xb7,         /* · */
    GLYPH_TIMES = 0xd7,       /* × */
    GLYPH_ELLIPSIS = 0x2026,  /* … */
};

/* One or more characters for a code point past ASCII; "?" for one that has no stand-in. */
const char *glyph_ascii(uint32_t code);

/* The nearest character in the Linux console's fonts, which hold few beyond code page 437. */
uint32_t glyph_console(uint32_t code);

#endif
