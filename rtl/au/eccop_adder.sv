// a + b or a - b, plain or modulo m, and the comparison of a with b. A modular result is below m if
// a + b < 2m, or if a and b are below m. Takes one operation a clock, whatever the operands.
//
// The operands come in clock 0 and the result in clock 2. In clock 1 the comparison is ready, and
// `bypass_i` may put another value in the result's place.
module eccop_adder
  import eccop_pkg::*;
#(
    parameter int unsigned Width = 288
) (
    input  logic                       clk_i,
    input  logic                       subtract_i,
    input  logic                       modular_i,
    input  logic [Width+GuardBits-1:0] a_i,
    input  logic [Width+GuardBits-1:0] b_i,       // inverted to subtract
    input  logic [Width+GuardBits-1:0] m_i,       // inverted to add
    output logic                       equal_o,   // after a subtraction
    output logic                       less_o,
    input  logic                       bypass_i,
    input  logic [          Width-1:0] other_i,
    output logic [          Width-1:0] result_o
);

  localparam int unsigned Bits = Width + GuardBits;
  localparam int unsigned Words = Width / 32;

  // Both candidates are formed at once: a ± b, and a ± b ∓ m.
  logic [Bits-1:0] majority, plain, corrected;
  logic [Words+1:0] plain_carry, corrected_carry;
  logic unused_all_ones;

  assign majority = a_i & b_i | m_i & (a_i | b_i);

  eccop_block_adder #(.Bits(Bits)) u_plain (
      .clk_i, .x_i(a_i), .y_i(b_i), .carry_i(subtract_i),
      .sum_o(plain), .carry_o(plain_carry), .all_ones_o(equal_o)
  );

  eccop_block_adder #(.Bits(Bits)) u_corrected (
      .clk_i, .x_i(a_i ^ b_i ^ m_i), .y_i({majority[Bits-2:0], 1'b1}), .carry_i(1'b0),
      .sum_o(corrected), .carry_o(corrected_carry), .all_ones_o(unused_all_ones)
  );

  logic modular_sum_q, modular_difference_q, top_carry_q, correct;
  logic [Width-1:0] chosen_q;
  logic [Words-1:0] carry_q;

  assign less_o = !plain_carry[Words+1];
  assign correct = modular_sum_q && (top_carry_q || corrected_carry[Words+1])
      || modular_difference_q && less_o;

  always_ff @(posedge clk_i) begin
    modular_sum_q <= modular_i && !subtract_i;
    modular_difference_q <= modular_i && subtract_i;
    top_carry_q <= majority[Bits-1];
    chosen_q <= bypass_i ? other_i : correct ? corrected[Width-1:0] : plain[Width-1:0];
    carry_q <= bypass_i ? '0 : correct ? corrected_carry[Words-1:0] : plain_carry[Words-1:0];
  end

  for (genvar k = 0; k < Words; k++) begin : g_word
    assign result_o[32*k+:32] = chosen_q[32*k+:32] + 32'(carry_q[k]);
  end

  logic unused;
  assign unused = ^{
    plain[Bits-1:Width], corrected[Bits-1:Width], plain_carry[Words], corrected_carry[Words]
  };

endmodule
