// The types that the K-163 engine's parts share.
package eccop_koblitz_pkg;
  import eccop_isa_pkg::*, eccop_koblitz_rom_pkg::*;

  typedef logic [KoblitzBits-1:0] element_t;

  function automatic element_t rotate_left(element_t value, int unsigned places);
    return value << places | value >> KoblitzBits - places;
  endfunction

  // The bits of an index among `count` things, even if there is only one.
  function automatic int unsigned index_bits(int unsigned count);
    return count > 1 ? $clog2(count) : 1;
  endfunction

  // One word of a job, on its way to a converter and a processor.
  typedef struct packed {
    logic        header;
    logic        scalar;
    logic        coordinate;
    logic        last;        // of the scalars, or of the coordinates
    logic [2:0]  number;      // which scalar or coordinate
    logic [2:0]  word;
    logic [31:0] data;
  } feed_t;

  // A digit of a tau-adic form: -1, 0 or 1.
  typedef logic signed [1:0] digit_t;

  // A column of the joint form. Its digits d1 + 3*d2 + 9*d3 are `entry`, or minus `entry`.
  typedef struct packed {
    logic       negative;
    logic [3:0] entry;
    logic [3:0] gap;       // places above the next lower column, or above place 0
  } column_t;

  // A converter sends its columns lowest first, then `done`, at most every other clock.
  typedef struct packed {
    logic    valid;
    logic    done;
    column_t column;
  } columns_t;

  // What a processor shows the collector.
  typedef struct packed {
    logic       done;
    logic [1:0] outcome;
    logic [1:0] term;
    logic       x_bit;    // the highest that has not been shifted out, in the normal basis
  } report_t;

  // A processor's RAM holds the slots, then rows that change the basis two bits at a time.
  localparam int unsigned Pairs = (KoblitzBits + 1) / 2;
  typedef logic [$clog2(Slots + 4 * Pairs)-1:0] ram_address_t;

endpackage
