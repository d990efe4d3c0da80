; A curve's slot of the table: its combs, and then its constants. It emits no words.

counter mu_bits = i0        ; of the factor that randomises the prime
counter column = i5, tooth = i6, entry = i7
counter slot = i8           ; the curve's first table entry
counter spacing = i10       ; bits between the comb's teeth

const TEETH = 5, COMBS = 3, POINTS = 1 << (TEETH - 1)
const COMB_ENTRIES = 2 * POINTS
const CONSTANTS = COMBS * COMB_ENTRIES
const WORK_SPACE = SLOTS * SLOT_ENTRIES

; Among the constants, those that recode a scalar for the combs.
const HALF = 10, OFFSET_PLAIN = 11, OFFSET_BLINDED = 12

; While a comb is made, `entry` is at a projective point's x, and `tooth` at its z in the work space.
macro move_by points
    entry = entry + points
    tooth = tooth + points
end
