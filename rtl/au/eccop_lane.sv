// The body of a CIOS product: sums x·y, a digit of y each clock, and cancels all but the last three
// low digits. It takes the next product after `digits_i` clocks, and holds zeros when idle.
//
// A cancelled digit is not turned into a quotient. It is multiplied by `fold_i` = 2^-34 mod M and
// added two digits higher (Orup's quotient pipelining), which leaves two clocks for the feedback.
//
// With `start_i` in clock 0, the sum up to digit i is on `sum_o` in clock i + 4.
module eccop_lane
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter  int unsigned Width  = 288,
    localparam int unsigned Digits = sum_digits(Width)
) (
    input  logic                        clk_i,
    input  logic                        rst_i,
    input  logic                        start_i,
    input  logic                        plain_i,    // cancel nothing, and offer every digit
    input  digit_count_t                digits_i,
    input  logic [           Width-1:0] x_i,
    input  logic [           Width-1:0] y_i,
    input  logic [           Width-1:0] fold_i,
    output logic                        closing_o,  // the last three digits start next clock
    output logic                        offer_o,    // the lowest digit of `sum_o` is not cancelled
    output logic [Digits*DigitBits-1:0] sum_o,
    output logic [          Digits-1:0] carry_o,
    output logic                        busy_o
);

  localparam int unsigned Limbs = ceil_div(Width, LimbBits);

  digit_count_t left_q;  // digits of y still to multiply, this clock's included
  logic active_q, more_q;  // left_q is at least 1, at least 2
  logic plain_q, fold_q;
  logic [3:1] started_q, offer_q;
  logic [2:1] keep_q;

  always_ff @(posedge clk_i) begin
    if (start_i) {left_q, plain_q} <= {digits_i, plain_i};
    else if (active_q) left_q <= left_q - 1'b1;
    active_q  <= start_i || more_q;
    more_q    <= start_i || left_q > 2;
    closing_o <= left_q == 2 && !plain_q;
    started_q <= {started_q[2:1], start_i};
    keep_q    <= {keep_q[1], active_q && !started_q[1]};
    fold_q    <= (started_q[3] || fold_q) && more_q && !plain_q;
    offer_q   <= {offer_q[2:1], active_q && (plain_q || left_q <= digit_count_t'(ExactDigits))};
    if (rst_i) {left_q, active_q, more_q, closing_o, offer_q} <= '0;
  end

  assign offer_o = offer_q[3];
  assign busy_o  = active_q || |offer_q;

  logic [Limbs*LimbBits-1:0] x_q, fold;
  logic [Width-1:0] y_q;
  digit_t digit, cancelled;

  always_ff @(posedge clk_i) begin
    if (!start_i && !more_q) begin
      x_q <= '0;
      y_q <= '0;
    end else begin
      if (start_i) x_q <= $bits(x_q)'(x_i);
      y_q <= start_i ? y_i : y_q >> DigitBits;
    end
  end

  assign fold = $bits(fold)'(fold_i);
  assign digit = active_q ? y_q[DigitBits-1:0] : '0;  // the gate keeps `y_q` out of the DSPs
  assign cancelled = fold_q ? sum_o[DigitBits-1:0] : '0;

  logic [DspBits-1:0] term[Limbs];

  // Two DSPs a limb: the first one's P register feeds the second one's adder.
  for (genvar j = 0; j < Limbs; j++) begin : g_limb
    logic [LimbBits+DigitBits-1:0] partial_q, product_q, folded_q;

    always_ff @(posedge clk_i) begin
      partial_q <= x_q[j*LimbBits+:LimbBits] * digit;
      product_q <= partial_q;
      folded_q  <= fold[j*LimbBits+:LimbBits] * cancelled;
    end

    assign term[j] = DspBits'(folded_q) + DspBits'(product_q);
  end

  eccop_accumulator #(.Limbs(Limbs), .Digits(Digits)) u_sum (
      .clk_i, .keep_i(keep_q[2]), .term_i(term), .sum_o, .carry_o
  );

endmodule
