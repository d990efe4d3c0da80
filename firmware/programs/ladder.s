; The Montgomery ladder on x and z alone (Brier and Joye 2002). It has no exception on any curve:
; infinity, points of order 2 and x = 0 all work, so leading zero bits need no care.

; The last bit. While it is set, (xa : za) and (xb : zb) stand in each other's place.
flag previous = f4

macro ladder_start
    xa, za = one, 0
    xb, zb = px, one
    previous = 0
end

; b = a + b, whose difference has x = px, and a = twice the point that the next bit names.
; The sum is symmetric, so only the doubling's operand is selected.
macro ladder_step
    position = position - 1
    current = bit(k, k_high, position)
    changed = current ^ previous
    previous = current
    X = changed ? xb : xa
    Z = changed ? zb : za

    zs = za * zb
    left = xa * zb
    right = xb * za
    xs = xa * xb
    gap = left - right
    span = left + right
    zb = gap * gap
    xb = (span + span) * (xs + a * zs) + ((b4 * zs) * zs - px * zb)

    zz = Z * Z
    xx = X * X
    xz2 = (X + X) * Z
    azz = a * zz
    bzz = b4 * zz
    slope = xx - azz
    xa = slope * slope - xz2 * bzz
    za = (xz2 + xz2) * (xx + azz) + zz * bzz
end

macro ladder_finish
    xa, xb = previous ? xb : xa, previous ? xa : xb
    za, zb = previous ? zb : za, previous ? za : zb
end

; Takes `steps` more bits, from below `position`.
routine ladder_steps
    loop steps
        ladder_step
    next
end

; (xa : za) = K*P and (xb : zb) = (K + 1)*P, where K is the lowest `steps` bits of (k, k_high).
routine ladder
    ladder_start
    position = steps
    call ladder_steps
    ladder_finish
end

; (x : y : z) = the ladder's first point, from both of them and (px, py), with py not 0.
routine recover_y
    pxz = px * za
    gap = pxz - xa
    bz = b * (za * za)
    Y = zb * ((px * xa + a * za) * (xa + pxz) + (bz + bz)) - xb * (gap * gap)
    scale = ((py + py) * za) * zb
    ; The formula gives (0 : 0 : 0) if the point is infinity, and fails if the next one is.
    infinite = za == 0
    opposite = zb == 0
    x = opposite ? px : scale * xa
    y = opposite ? -py : (infinite ? one : Y)
    z = opposite ? one : scale * za
end

; (x : y : z) = k * (px, py), for a k of order_bits.
routine multiply
    k_high = 0
    steps = order_bits
    call ladder
    call recover_y
end

; ok = n * (px, py) is infinity.
export routine check_subgroup
    k, k_high = n, 0
    steps = order_bits
    call ladder
    report (za == 0) & (xa != 0)
end

; `multiply` with the countermeasures of a level above NONE.
macro multiply_protected level
    protect level
    ladder_start
    position = order_bits + blind_bits
    if level == HIGH
        column = position
        steps = 1
        loop column
            call randomise_ladder
            call ladder_steps
        next
        call use_p
        xa, za, xb, zb = xa * one, za * one, xb * one, zb * one
    else
        steps = position
        call randomise_ladder
        call ladder_steps
    end
    ladder_finish
    call recover_y
end
