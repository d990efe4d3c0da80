; Makes the combs of comb.s for the curve in `slot`, in the order of weierstrass/comb_table.s.

counter listed = i3             ; points of this comb so far

routine fetch_point
    x, y, z = table[entry], table[entry + POINTS], table[tooth]
end

routine store_point
    table[entry] = x
    table[entry + POINTS] = y
    table[tooth] = z
end

; The addend is a tooth's point. Makes it the next one's.
routine next_tooth
    call from_addend
    loop spacing
        call double
    next
    call to_addend
end

; The running point = the stored one plus the addend, which then changes its sign.
routine add_to_stored
    call fetch_point
    x, y, z, t = x * z, y * z, z * z, x * y
    call add_point
    q_sum, q_gap, q_t = q_gap, q_sum, -q_t
end

; One comb, from its first tooth's point to its last. Each tooth doubles the list of points.
routine projective_comb
    call from_addend
    call store_point
    listed = 1
    repeat TEETH - 1
        call next_tooth
        loop listed
            call add_to_stored
            move_by listed
            call store_point
            move_by -listed
            call add_to_stored
            call store_point
            move_by 1
        next
        move_by -listed
        listed = listed + listed
    next
end

; One step of Montgomery's trick, by which all the points share a division. Going up, v is the product
; of the earlier z. Coming down, it is 2d over the product of those and this one.
routine scale_point
    call fetch_point
    x, y, v = x * v, y * v, z * v
    call store_point
end

; v = 2^(bits of one more comb) * v mod n.
routine shift_by_comb
    repeat TEETH
        loop spacing
            on au2
                v = v + v
            end
        next
    next
end

routine recoding_constants
    modulus au2, n
    entry = slot + CONSTANTS
    v = 1
    call shift_by_comb
    call shift_by_comb
    x = v
    call shift_by_comb
    on au2
        half = divm(one_n, 1 + 1)
        table[entry + OFFSET_PLAIN] = (x - 1) * half
        table[entry + OFFSET_BLINDED] = (v - 1) * half
        table[entry + HALF] = divm(half, cofactor)
    end
    modulus au2, p
end

; The verdict is the check of the shared division.
export routine make_table
    uses_edwards
    out verdict
    call recoding_constants
    x, y, z = gx, gy, one
    call enter
    call to_addend
    entry = slot
    tooth = WORK_SPACE
    for c in 0..COMBS - 1
        if c > 0
            call next_tooth
            entry = entry + COMB_ENTRIES
            tooth = tooth + POINTS
        end
        call projective_comb
    end
    v = one
    entry = slot
    tooth = WORK_SPACE
    repeat COMBS
        repeat POINTS
            call scale_point
            move_by 1
        next
        entry = entry + POINTS
    next
    quotient = divm(d2 * rr, v)
    back = quotient * v
    judge verdict, back == d2
    v = quotient
    repeat COMBS
        entry = entry - POINTS
        repeat POINTS
            move_by -1
            call scale_point
        next
    next
end
