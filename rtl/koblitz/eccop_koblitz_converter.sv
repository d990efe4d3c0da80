// Turns a job's three scalars into the columns of their joint sparse form, in 682 clocks.
// A zero column is sent only to bridge a gap that is too long for one.
module eccop_koblitz_converter
  import eccop_isa_pkg::*, eccop_koblitz_pkg::*;
(
    input  logic     clk_i,
    input  logic     rst_i,
    output logic     idle_o,
    input  logic     chosen_i,  // `feed_i` is for this converter
    input  feed_t    feed_i,
    output columns_t columns_o
);

  // A folded scalar's norm is below 2^166.6, so by Solinas's bound it has at most 170 digits.
  localparam int unsigned Digits = 170;
  localparam int unsigned FirstColumnStep = KoblitzBits + 7;

  logic [8:0] step_q;
  logic low_q, high_q, before_fold_q, before_first_q, at_last_q, folding_q, sending_q, ending_q;

  always_ff @(posedge clk_i) begin
    low_q  <= chosen_i && feed_i.scalar && feed_i.last || high_q && !ending_q;
    high_q <= low_q;
    before_fold_q <= step_q == 9'(KoblitzBits - 1);
    before_first_q <= step_q == 9'(FirstColumnStep - 1);
    at_last_q <= step_q == 9'(FirstColumnStep + Digits - 1);
    if (high_q) begin
      step_q <= step_q + 1'b1;
      if (before_fold_q) folding_q <= 1'b1;
      if (before_first_q) sending_q <= 1'b1;
      if (at_last_q) {sending_q, ending_q} <= 2'b01;
    end
    if (chosen_i && feed_i.header) idle_o <= 1'b0;
    if (rst_i || columns_o.done) begin
      {step_q, low_q, high_q, folding_q, sending_q, ending_q} <= '0;
      idle_o <= 1'b1;
    end
  end

  digit_t [KoblitzTerms-1:0] digits, joint;

  for (genvar term = 0; term < KoblitzTerms; term++) begin : g_term
    eccop_koblitz_tnaf u_tnaf (
        .clk_i, .load_i(chosen_i && feed_i.scalar && feed_i.number == term), .word_i(feed_i.word),
        .data_i(feed_i.data), .low_i(low_q), .high_i(high_q), .folding_i(folding_q),
        .digit_o(digits[term])
    );
  end

  eccop_koblitz_joint u_joint (
      .clk_i, .shift_i(low_q), .rewrite_i(high_q), .digits_i(digits), .digits_o(joint)
  );

  logic signed [4:0] value_q;
  logic [3:0] gap_q;
  logic sends;

  assign sends = high_q && sending_q && (value_q != 0 || gap_q == '1);

  always_ff @(posedge clk_i) begin
    value_q <= 5'(joint[0]) + 5'sd3 * 5'(joint[1]) + 5'sd9 * 5'(joint[2]);
    if (high_q) gap_q <= sends ? 4'd1 : gap_q + 1'b1;
    if (!sending_q) gap_q <= '0;
    columns_o.valid <= sends;
    columns_o.done <= high_q && ending_q;
    columns_o.column <= '{
        negative: value_q < 0, entry: 4'(value_q < 0 ? -value_q : value_q), gap: gap_q
    };
  end

  logic unused;
  assign unused = feed_i.coordinate;

endmodule
