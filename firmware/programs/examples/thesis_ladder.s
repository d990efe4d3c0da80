; x(k*P) by algorithms 4.1.1, 4.1.2 and 4.4.1 of Donda's thesis, in its paired words. It needs
; neither the library nor a curve, and takes as many bits of k as the operand length:
;
;     eccop run thesis_ladder.s --set p=23 --set a=1 --set b=1 --set x=3 --set k=5

register p = r2, a = r3, b = r4, x = r5, k = r6     ; plain on entry; x is also the result
register one = r7
register t0 = r8, t1 = r9, t2 = r10, t3 = r11       ; the thesis's R0 to R7
register t4 = r12, t5 = r13, t6 = r14, t7 = r15
flag previous = f0
counter position = i0
scratch r16..r23, f1..f2

in p, a, b, x
secret k
out x
call setup
call ladder
call to_affine

macro double_rbits_times value
    loop rbits
        modadd value, value
        store value
    next
end

; Loads the moduli, and takes a, b and x into Montgomery form.
export routine setup
    in p, a, b, x
    load p, m           | load p, m
    one = 1
    double_rbits_times one
    t0 = one
    double_rbits_times t0
    montmul a, t0       | montmul b, t0
    store a             | store b
    montmul x, t0
    store x
end

; Algorithm 4.1.1: from P = (t0 : t1) and Q = (t2 : t3), whose difference has the affine x, to
; P + Q = (t4 : t5) and 2Q = (t6 : t7). The numbers are those of its lines.
export routine step
    in a, b, x
    secret t0, t1, t2, t3
    out t4, t5, t6, t7
    montmul t2, t1      | montmul t3, t0    ; 1, 2
    store t6            | store t7
    modadd t7, t6       | modsub t7, t6     ; 3, 4
    store t4            | store t5
    montmul t5, t5      | montmul t1, t3    ; 5, 6
    store t5            | store t7
    montmul a, t7       | montmul t7, t7    ; 7, 8
    store t1            | store t6
    montmul t0, t2      | montmul b, t6     ; 9, 10
    store t0            | store t6
    modadd t0, t1       | modadd t6, t6     ; 11, 12
    store t0            | store t6
    montmul t0, t4      | montmul x, t5     ; 13, 14
    store t0            | store t1
    modadd t0, t6                           ; 15
    store t4
    modadd t4, t4       | modadd t2, t2     ; 16, 17
    store t4            | store t6
    modsub t4, t1       | modadd t3, t3     ; 18, 19
    store t4            | store t7
    montmul t6, t7      | montmul t3, t3    ; 20, 21
    store t0            | store t1
    montmul t2, t2      | montmul a, t1     ; 22, 23
    store t2            | store t3
    modsub t2, t3       | modadd t2, t3     ; 24, 25
    store t6            | store t7
    modadd t1, t1                           ; 26
    store t1
    montmul b, t1       | montmul t7, t0    ; 27, 28
    store t2            | store t7
    montmul t2, t1      | montmul t0, t2    ; 29, 30
    store t1            | store t0
    montmul t6, t6                          ; 31
    store t6
    modsub t6, t0       | modadd t7, t1     ; 32, 33
    store t6            | store t7
end

; Algorithm 4.1.2: (t0 : t1) = k*P. The thesis passes the same arguments for either bit; here a set
; bit swaps the two points, in the datapath, so that no address depends on it.
export routine ladder
    in a, b, x, one
    secret k
    out t0, t1
    t4, t5, t6, t7 = x, one, one, 0
    previous = 0
    position = length
    loop length
        position = position - 1
        current = bit(k, position)
        swap = current ^ previous
        previous = current
        t0, t2 = swap ? t6 : t4, swap ? t4 : t6
        t1, t3 = swap ? t7 : t5, swap ? t5 : t7
        call step
    next
    t0 = previous ? t4 : t6
    t1 = previous ? t5 : t7
end

; Algorithm 4.4.1, with the exponent p - 2 and starting from R mod p: plain x = t0 / t1.
export routine to_affine
    in p, one
    secret t0, t1
    out x
    t2 = subw(subw(p, 1), 1)
    t3 = one
    position = length
    loop length
        position = position - 1
        t4 = bit(t2, position) ? t1 : one
        montmul t3, t3
        montmul z1, t4
        store t3
    next
    montmul t0, t3
    montmul z1, r1
    store x
end
