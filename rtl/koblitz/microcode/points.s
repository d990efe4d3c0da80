; Reads the job's next point into P, and ends the job unless it is in the subgroup.
read_point:
    P.x = input
    P.y = input
    if infinity goto read_infinity
    if affine goto check_curve

    ; y = x*z, where z^2 + z = x + 1 + 1/x^2, and the form gives the lowest bit of z.
    if (v = P.x) == 0 goto outside_subgroup     ; (0, 1) has order 2
    call invert
    v = v^2 + P.x + 1
    call half_trace
    start low_bit_probe * t
    if even goto want_even
    t = t + 1
want_even:
    if trace(product) == 0 goto have_root
    t = t + 1
have_root:
    P.y = P.x * t               ; if there is no root, this fails the next check

check_curve:
    start P.y * (P.x + P.y)
    start (P.x + 1) * P.x^2
    if product + 1 + product != 0 goto off_curve
    ; The cofactor is 2, so the subgroup is the doubles: the points with trace(x) = trace(1).
    if trace(P.x) == 0 goto outside_subgroup
    return

read_infinity:
    P.x = 0
    P.y = 0
    return

off_curve:
    finish off_curve

outside_subgroup:
    finish outside_subgroup
