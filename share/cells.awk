# Turns a terminal's lines, with their colour codes, into ImageMagick's drawing language. Blocks,
# rules and Braille dots are drawn as shapes, so that they join up. It reads bytes: set LC_ALL=C.

BEGIN {
    W = 10; H = 20; MARGIN = 12 # pixels
    INK = "#d8dce2"; PAPER = "#16181d"
    for (i = 1; i < 256; i++) byte[sprintf("%c", i)] = i

    # Each rule's arms, by code point: left, right, up and down.
    ARMS[9472] = "lr"; ARMS[9474] = "ud"; ARMS[9492] = "ru"; ARMS[9500] = "rud"
    ARMS[9508] = "lud"; ARMS[9516] = "lrd"; ARMS[9532] = "lrud"
    LOW_EIGHTH = 9601; BLOCK = 9608; BRAILLE = 10240

    printf "viewbox 0 0 %d %d\nfont-size 16\n", columns * W + 2 * MARGIN, lines * H + 2 * MARGIN
    box(PAPER, -MARGIN, -MARGIN, columns * W + 2 * MARGIN, lines * H + 2 * MARGIN)
    set_look("0")
}

# xterm's colours from 16 on: a cube of six steps a side, and then the greys.
function step(n) { return n ? 55 + 40 * n : 0 }
function colour(n) {
    if (n >= 232) return sprintf("gray(%d)", 8 + 10 * (n - 232))
    n -= 16
    return sprintf("rgb(%d,%d,%d)", step(int(n / 36)), step(int(n / 6) % 6), step(n % 6))
}

function set_look(codes,    code, count, i) {
    count = split(codes, code, ";")
    for (i = 1; i <= count; i++) {
        if (code[i] == 0) bold = underline = reverse = 0
        if (code[i] == 0 || code[i] == 39) ink = INK
        if (code[i] == 0 || code[i] == 49) paper = PAPER
        if (code[i] == 1) bold = 1
        else if (code[i] == 4) underline = 1
        else if (code[i] == 7) reverse = 1
        else if (code[i] == 38) ink = colour(code[i += 2])
        else if (code[i] == 48) paper = colour(code[i += 2])
    }
}

function box(fill, x, y, width, height) {
    printf "fill '%s' rectangle %d,%d %d,%d\n", fill, MARGIN + x, MARGIN + y,
        MARGIN + x + width - 1, MARGIN + y + height - 1
}

function rule(fill, x, y, arms) {
    if (arms ~ /l/) box(fill, x, y + H / 2, W / 2 + 1, 1)
    if (arms ~ /r/) box(fill, x + W / 2, y + H / 2, W / 2, 1)
    if (arms ~ /u/) box(fill, x + W / 2, y, 1, H / 2 + 1)
    if (arms ~ /d/) box(fill, x + W / 2, y + H / 2, 1, H / 2)
}

# The bits run down the first three rows of each column, and then along the fourth row.
function dots(fill, x, y, bits,    bit) {
    for (bit = 0; bit < 8; bit++)
        if (int(bits / 2 ^ bit) % 2)
            box(fill, x + 1 + W / 2 * (bit < 6 ? int(bit / 3) : bit - 6),
                y + 1 + H / 4 * (bit < 6 ? bit % 3 : 3), 3, 3)
}

function cell(x, y, text, code,    fill, height) {
    fill = reverse ? paper : ink
    if (reverse || paper != PAPER) box(reverse ? ink : paper, x, y, W, H)
    if (underline) box(fill, x, y + H - 2, W, 1)
    if (code in ARMS) {
        rule(fill, x, y, ARMS[code])
    } else if (code >= LOW_EIGHTH && code <= BLOCK) {
        height = int((code - LOW_EIGHTH + 1) * H / 8)
        box(fill, x, y + H - height, W, height)
    } else if (code >= BRAILLE && code < BRAILLE + 256) {
        dots(fill, x, y, code - BRAILLE)
    } else if (text != " ") {
        printf "font DejaVu-Sans-Mono%s fill '%s' text %d,%d '%s'\n", bold ? "-Bold" : "", fill,
            MARGIN + x, MARGIN + y + H * 3 / 4, text ~ /['\\]/ ? "\\" text : text
    }
}

{
    for (column = 0; $0 != ""; $0 = substr($0, size + 1)) {
        if (match($0, /^\033\[[0-9;]*m/)) {
            size = RLENGTH
            set_look(size == 3 ? "0" : substr($0, 3, size - 3))
            continue
        }
        code = byte[substr($0, 1, 1)] # UTF-8, of up to three bytes
        size = code < 128 ? 1 : code < 224 ? 2 : 3
        code %= size == 1 ? 128 : size == 2 ? 32 : 16
        for (i = 2; i <= size; i++) code = code * 64 + byte[substr($0, i, 1)] % 64
        cell(column++ * W, (NR - 1) * H, substr($0, 1, size), code)
    }
}
