// The tau-adic non-adjacent form of a scalar modulo tau^163 - 1, lowest digit first.
//
// The scalar is divided by tau again and again, where tau^2 = tau - 2, and each division leaves a
// bit. Bit 163 + i is added to bit i, because tau^163 fixes every point. A small recoder then makes
// those sums non-adjacent. A step takes two clocks, `low_i` then `high_i`, which halves the carry
// chain. Counting steps from 0, digit i is on `digit_o` after step 165 + i.
module eccop_koblitz_tnaf
  import eccop_isa_pkg::*, eccop_koblitz_pkg::*;
(
    input  logic        clk_i,
    input  logic        load_i,
    input  logic [2:0]  word_i,
    input  logic [31:0] data_i,
    input  logic        low_i,
    input  logic        high_i,
    input  logic        folding_i,  // from step 163 on
    output digit_t      digit_o
);

  // ---- The dividend is d - e*tau, in two's complement. Neither part outgrows the scalar. ----

  localparam int unsigned Half = KoblitzBits / 2 + 1;
  localparam int unsigned Whole = KoblitzBits / 32;  // words

  logic [2*Half-1:0] d_q, e_q, halved;
  logic borrow_q, bit_q;

  assign halved = $signed(d_q) >>> 1;

  always_ff @(posedge clk_i) begin
    if (low_i) begin
      {borrow_q, d_q[0+:Half]} <= {1'b0, halved[0+:Half]} - {1'b0, e_q[0+:Half]};
      {e_q[0+:Half], bit_q} <= {halved[0+:Half], d_q[0]};
    end
    if (high_i) begin
      d_q[Half+:Half] <= Half'({halved[Half+:Half], 1'b0} - {e_q[Half+:Half], borrow_q} >> 1);
      e_q[Half+:Half] <= halved[Half+:Half];
    end
    if (load_i) begin
      for (int w = 0; w < Whole; w++) if (word_i == 3'(w)) d_q[32*w+:32] <= data_i;
      if (word_i == 3'(Whole)) d_q[2*Half-1:32*Whole] <= {1'b0, data_i[KoblitzBits%32-1:0]};
      e_q <= '0;
    end
  end

  // ---- The recoder. What is left to encode is t0 + t1*tau, and the sums still to come. ----

  element_t first_bits_q;
  logic [1:0] sum_q;
  logic signed [3:0] t0_q, t1_q, carry_q, carry;  // t0 stays within -2..4, and the carry -1..2
  digit_t digit;

  // An odd t0 leaves the digit that makes the rest a multiple of tau^2 (Solinas).
  assign digit = {t0_q[0] && t0_q[1] != t1_q[0], t0_q[0]};
  assign carry = (t0_q >>> 1) + $signed({3'b0, digit[1]});

  always_ff @(posedge clk_i) begin
    if (low_i) t1_q <= $signed({2'b0, sum_q}) - carry_q;
    if (high_i) begin
      first_bits_q <= {first_bits_q[KoblitzBits-2:0], bit_q && !folding_i};
      sum_q <= 2'(bit_q) + 2'(first_bits_q[KoblitzBits-1]);
      {t0_q, carry_q, digit_o} <= {t1_q + carry, carry, digit};
    end
    if (!folding_i) {sum_q, t0_q, carry_q, digit_o} <= '0;
  end

endmodule
