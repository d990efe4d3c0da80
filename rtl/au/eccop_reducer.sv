// The end of a CIOS product: cancels a lane's last three digits with true Montgomery quotients.
// This leaves a value below 2M, where folding alone would leave three digits too many. It takes a
// product every three clocks, so one reducer serves all lanes.
//
// `stage_i[k]` is set k clocks after a product's first digit is on `digit_i`. The lane's whole sum
// comes with the third digit, and the result is a_o + b_o in stage 6.
module eccop_reducer
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter  int unsigned Width  = 288,
    localparam int unsigned Digits = sum_digits(Width)
) (
    input  logic                                clk_i,
    input  logic [                         2:1] stage_i,
    input  digit_t                              digit_i,    // 0 between products
    input  logic [               ExactBits-1:0] inverse_i,  // -1/M, in stages 0 to 2
    input  logic [                   Width-1:0] modulus_i,  // in stages 1 to 3
    input  logic [Width+GuardBits-1:0]          upper_i,    // the sum above the third digit
    input  logic [                  Digits-1:0] carry_i,
    output logic [         Width+GuardBits-1:0] a_o,
    output logic [         Width+GuardBits-1:0] b_o
);

  localparam int unsigned Limbs = ceil_div(Width, LimbBits);
  localparam int unsigned InverseLimbs = ceil_div(ExactBits, LimbBits);
  localparam int unsigned SumBits = DigitBits + Width + GuardBits;

  logic [5:3] later_q;  // bit k is set in stages k - 1 and k, for the digits after the first
  logic quotient_valid_q;  // in stages 2 to 4

  always_ff @(posedge clk_i) begin
    later_q <= {later_q[4:3], |stage_i};
    quotient_valid_q <= |stage_i || later_q[3];
  end

  // ---- The quotient, digits · inverse mod 2^51, comes out a digit a clock in stages 2 to 4. ----

  logic [InverseLimbs*LimbBits-1:0] inverse;
  logic [DspBits-1:0] quotient_term[InverseLimbs];
  logic [ExactBits-1:0] quotient_sum;
  logic [ExactDigits-1:0] unused_quotient_carry;
  digit_t quotient;

  assign inverse = $bits(inverse)'(inverse_i);

  // The gate also keeps the sum's register out of the DSPs, which are too far from its adder.
  assign quotient = quotient_valid_q ? quotient_sum[DigitBits-1:0] : '0;

  for (genvar j = 0; j < InverseLimbs; j++) begin : g_inverse_limb
    logic [LimbBits+DigitBits-1:0] product_q;

    always_ff @(posedge clk_i) product_q <= inverse[j*LimbBits+:LimbBits] * digit_i;

    assign quotient_term[j] = DspBits'(product_q);
  end

  eccop_accumulator #(.Limbs(InverseLimbs), .Digits(ExactDigits)) u_quotient (
      .clk_i, .keep_i(later_q[3]), .term_i(quotient_term),
      .sum_o(quotient_sum), .carry_o(unused_quotient_carry)
  );

  // ---- quotient · M, with the lane's sum added in the DSPs. ----

  logic [SumBits-1:0] sum1_q, sum2_q, sum3_q;
  logic [3:0][Digits-1:0] carry_q;
  logic [Limbs*LimbBits-1:0] modulus_q;
  logic [DspBits-1:0] term[Limbs];

  always_ff @(posedge clk_i) begin
    sum1_q    <= {stage_i[2] ? upper_i : '0, digit_i};
    sum2_q    <= sum1_q;
    sum3_q    <= sum2_q;
    carry_q   <= {carry_q[2:0], stage_i[2] ? carry_i : '0};
    modulus_q <= $bits(modulus_q)'(modulus_i);
  end

  for (genvar j = 0; j < Limbs; j++) begin : g_limb
    localparam int unsigned AddendBits = j == Limbs - 1 ? SumBits - j * LimbBits : LimbBits;

    logic [LimbBits+DigitBits-1:0] product_q;

    always_ff @(posedge clk_i) product_q <= modulus_q[j*LimbBits+:LimbBits] * quotient;

    assign term[j] = DspBits'(product_q) + DspBits'(sum3_q[j*LimbBits+:AddendBits]);
  end

  logic [Digits*DigitBits-1:0] sum, carries;
  logic [Digits-1:0] carry;

  eccop_accumulator #(.Limbs(Limbs), .Digits(Digits)) u_sum (
      .clk_i, .keep_i(later_q[5]), .term_i(term), .sum_o(sum), .carry_o(carry)
  );

  for (genvar k = 0; k < Digits; k++) begin : g_carry
    assign carries[k*DigitBits+:DigitBits] =
        digit_t'({carry[k] & carry_q[3][k], carry[k] ^ carry_q[3][k]});
  end

  assign a_o = $bits(a_o)'(sum >> DigitBits);
  assign b_o = $bits(b_o)'(carries);

  logic unused;
  assign unused = ^{quotient_sum[ExactBits-1:DigitBits], carries[$bits(carries)-1:$bits(b_o)]};

endmodule
