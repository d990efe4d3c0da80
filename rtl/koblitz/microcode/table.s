; Fills the table. The digits d1, d2, d3 of a column pick entry d1 + 3*d2 + 9*d3, so with P1, P2
; and P3 in T1, T3 and T9, entry a + b is Ta + Tb. Five sums and differences give the other ten.

value i1, i2, i3, i4, i5, dx

; sum = p + q and difference = p - q, given inverse = 1/(p.x + q.x). The two slopes differ by
; q.x * inverse.
macro add_and_subtract sum, difference, p, q, inverse
    start (p.y + q.y) * inverse
    start q.x * inverse
    t = product
    start t * ((sum.x = t^2 + t + p.x + q.x + 1) + p.x)
    u = product
    difference.x = u^2 + u + sum.x
    start (t + u) * (difference.x + p.x)
    sum.y = product + sum.x + p.y
    difference.y = product + difference.x + p.y
end

macro copy_pair sum, difference, p, q
    copy P, p
    copy Q, q
    call any_pair
    copy sum, S
    copy difference, D
end

    ; The five denominators. The last two, T12.x + T1.x and T6.x + T1.x, are scaled by dx^2, so
    ; that they need no inverse of their own.
    if T1.x == 0 goto table_by_pairs
    if T3.x == 0 goto table_by_pairs
    if T9.x == 0 goto table_by_pairs
    i1 = T1.x + T3.x
    i2 = T1.x + T9.x
    i3 = T3.x + T9.x
    start (t = T3.y + T9.y) * (t + i3)
    start (dx = i3^2) * (T1.x + i3 + 1)
    u = product
    start T3.x * T9.x
    i4 = product + u
    start i1 * i2
    i5 = product + i4

    ; One inversion for all, by Montgomery's trick. P and Q hold the running products.
    start (P.x = product) * i3
    start i4 * i5
    P.y = product
    start P.y * (Q.x = product)
    if (v = product) == 0 goto table_by_pairs
    call invert
    start v * Q.x
    start v * P.y
    start (t = product) * i3    ; t = 1/(i1 i2 i3)
    start dx * product
    u = product                 ; 1/(i1 i2)
    start t * P.x
    w = product                 ; dx^2/(i4 i5)
    start u * i2
    i3 = product
    start u * i1
    i1 = product
    start w * i5
    i2 = product
    start w * i4
    i4 = product
    i5 = product

    add_and_subtract T12, T6, T9, T3, i3
    add_and_subtract T4, T2, T3, T1, i1
    add_and_subtract T10, T8, T9, T1, i2
    add_and_subtract T13, T11, T12, T1, i4
    add_and_subtract T7, T5, T6, T1, i5
    goto sum_columns

; Some points are infinite, equal or opposite, so each pair is taken on its own.
table_by_pairs:
    copy_pair T12, T6, T9, T3
    copy_pair T4, T2, T3, T1
    copy_pair T10, T8, T9, T1
    copy_pair T13, T11, T12, T1
    copy_pair T7, T5, T6, T1
    goto sum_columns

; S = P + Q and D = P - Q, for any two points.
any_pair:
    if Q.x == 0 goto only_p
    if P.x == 0 goto only_q
    if (v = P.x + Q.x) == 0 goto same_x
    call invert
    add_and_subtract S, D, P, Q, v
    return

only_p:
    copy S, P
    copy D, P
    return

only_q:
    copy S, Q
    D.x = Q.x
    D.y = Q.x + Q.y
    return

; One of the two is 2P, and the other infinity.
same_x:
    v = P.x
    call invert
    start P.y * v
    t = product + P.x
    start (S.x = t^2 + t + 1) * (t + 1)
    S.y = P.x^2 + product
    D.x = 0
    D.y = 0
    if P.y + Q.y != 0 goto opposite
    return

opposite:
    copy D, S
    S.x = 0
    S.y = 0
    return
