/* Vectors and symmetric matrices in two dimensions. */
#ifndef MOVES_MATRIX2_H
#define MOVES_MATRIX2_H

typedef struct {
    double x, y;
} Vector;

typedef struct {
    double xx, xy, yy;
} Symmetric;

/* a + scale b */
static inline Vector vector_add(Vector a, double scale, Vector b)
{
    return (Vector){a.x + scale * b.x, a.y + scale * b.y};
}

/* a + scale b */
static inline Symmetric symmetric_add(Symmetric a, double scale, Symmetric b)
{
    return (Symmetric){a.xx + scale * b.xx, a.xy + scale * b.xy, a.yy + scale * b.yy};
}

/* v v' */
static inline Symmetric symmetric_outer(Vector v)
{
    return (Symmetric){v.x * v.x, v.x * v.y, v.y * v.y};
}

static inline Symmetric symmetric_inverse(Symmetric m)
{
    const double unit = 1 / (m.xx * m.yy - m.xy * m.xy);
    return (Symmetric){m.yy * unit, -m.xy * unit, m.xx * unit};
}

static inline Vector symmetric_apply(Symmetric m, Vector v)
{
    return (Vector){m.xx * v.x + m.xy * v.y, m.xy * v.x + m.yy * v.y};
}

/* outer inner outer */
static inline Symmetric symmetric_sandwich(Symmetric outer, Symmetric inner)
{
    const Vector first =
        symmetric_apply(outer, symmetric_apply(inner, (Vector){outer.xx, outer.xy}));
    const Vector second =
        symmetric_apply(outer, symmetric_apply(inner, (Vector){outer.xy, outer.yy}));
    return (Symmetric){first.x, first.y, second.y};
}

#endif
