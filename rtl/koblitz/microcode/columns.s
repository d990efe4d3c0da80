; Horner's rule over the columns, highest first: R = tau^gap(R) + the column's entry.
;
; R is (X/Z, Y/Z^2), after López and Dahab, or infinity if Z is 0. The sum is Al-Daoud's, of eight
; products. Its last one is still under way when the next sum starts: at `add_column`, R's second
; coordinate is Y + product.

value X, Y, Z, A, B, C, E

sum_columns:
    Z = 0
no_product:
    start 0 * 0
    if next_column goto add_column
    goto to_affine

add_column:
    start column.x * (Z = Z^tau)
    Y = (product + Y)^tau
    start (Q.y = column.y + column.flip) * Z^2
    X = X^tau
    if (Q.x = column.x) == 0 goto add_infinity
    start Z * (B = product + X)
    if Z == 0 goto from_infinity
    if B == 0 goto same_x_midway
    start (A = product + Y) * (C = product)
    start Q.x * (Z = C^2)
    E = product + Z
    start C * (B^2 + A + C)
    t = product
    start (Q.x + Q.y) * Z^2
    start E * ((X = A^2 + product) + t)
    Y = product
    if next_column goto add_column

to_affine:
    discard
    if (v = Z) == 0 goto at_infinity
    call invert
    start X * v
    finish point product^tau

at_infinity:
    finish infinity

add_infinity:
    discard
    discard
    goto no_product

from_infinity:
    discard
    discard
    X = Q.x
    Y = Q.y
    Z = 1
    goto no_product

; R is Q or -Q. With b = 1, 2Q is (x^4 + 1 : Z + X*(Z + y^2 + 1) : x^2).
same_x_midway:
    A = product + Y
    discard
    if A != 0 goto sum_columns
    Z = Q.x^2
    start (X = Z^2 + 1) * (Q.y^2 + Z + 1)
    Y = product + Z
    goto no_product
