; r4 = r3^3 mod r2, with paired words, whole words, a loop and a routine.
    load r2, m | load r2, m
    r5 = r3
    loop rbits
        r5 = r5 + r5
    next
    r4 = r3
    call times
    call times

routine times
    montmul r4, r5
    store r4
end
