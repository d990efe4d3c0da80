// The AUs' Montgomery multipliers: their lanes, and the reducer that they share.
//
// With `start_i` in clock 0 and n digits, a_o + b_o in clock n + 7 is congruent to x·y/2^(17n), and
// below 2M if x·y < M·2^(17n - 1). A lane starts at most every n clocks, and any two starts are
// three clocks apart. A change of n, and a plain product, need an idle multiplier.
module eccop_multiplier
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Width = 288,
    parameter int unsigned Lanes = 2
) (
    input  logic                       clk_i,
    input  logic                       rst_i,
    input  logic [          Lanes-1:0] start_i,
    input  logic                       plain_i,        // x·y itself, for `plain_o`
    input  logic                       high_i,
    input  digit_count_t               digits_i,
    input  product_t                   product_i,
    input  logic [          Width-1:0] x_i,
    input  logic [          Width-1:0] y_i,
    input  logic [          Width-1:0] modulus_i[2],
    input  logic [      ExactBits-1:0] inverse_i[2],
    input  logic [          Width-1:0] fold_i   [2],
    output logic                       ending_o,       // in clock n + 5
    output product_t                   product_o,      // in clock n + 6
    output logic [Width+GuardBits-1:0] a_o,
    output logic [Width+GuardBits-1:0] b_o,
    input  logic                       clear_plain_i,
    output logic [          Width-1:0] plain_o,
    output logic                       busy_o
);

  localparam int unsigned Digits = sum_digits(Width);

  typedef struct packed {
    logic [(Lanes > 1 ? $clog2(Lanes) : 1)-1:0] lane;
    product_t product;
  } job_t;

  logic [Lanes-1:0] closing, offer, lane_busy;
  logic [Digits*DigitBits-1:0] sum[Lanes];
  logic [Digits-1:0] carry[Lanes];
  product_t product_q[Lanes];

  for (genvar i = 0; i < Lanes; i++) begin : g_lane
    logic au;

    assign au = Lanes == 1 ? product_q[i].au : 2 * i >= Lanes;

    always_ff @(posedge clk_i) if (start_i[i]) product_q[i] <= product_i;

    eccop_lane #(.Width(Width)) u_lane (
        .clk_i, .rst_i, .start_i(start_i[i]), .plain_i, .digits_i, .x_i, .y_i, .fold_i(fold_i[au]),
        .closing_o(closing[i]), .offer_o(offer[i]), .sum_o(sum[i]), .carry_o(carry[i]),
        .busy_o(lane_busy[i])
    );
  end

  // The spacing of the starts means that at most one lane closes, and at most one offers.
  job_t closed;
  digit_t digit;

  always_comb begin
    closed = '0;
    digit  = '0;
    for (int i = 0; i < Lanes; i++) begin
      if (closing[i]) closed |= {$bits(closed.lane)'(i), product_q[i]};
      if (offer[i]) digit |= sum[i][DigitBits-1:0];
    end
  end

  // Entry k of `job_q` is the last job to have reached the reducer's stage k.
  logic [5:0] stage_q;
  job_t [2:0] job_q;
  product_t [5:3] late_product_q;
  logic plain_q, high_q, gather_q;
  digit_t digit_q;

  always_ff @(posedge clk_i) begin
    stage_q <= rst_i ? '0 : {stage_q[4:0], |closing};
    job_q <= {job_q[1:0], |closing ? closed : job_q[0]};
    late_product_q <= {late_product_q[4:3], job_q[2].product};
    if (|start_i) {plain_q, high_q} <= {plain_i, high_i};
    {gather_q, digit_q} <= {plain_q && |offer && !rst_i, digit};
  end

  eccop_reducer #(.Width(Width)) u_reducer (
      .clk_i, .stage_i(stage_q[2:1]), .digit_i(digit),
      .inverse_i(inverse_i[job_q[0].product.au]), .modulus_i(modulus_i[job_q[1].product.au]),
      .upper_i(sum[job_q[2].lane][DigitBits+:Width+GuardBits]), .carry_i(carry[job_q[2].lane]),
      .a_o, .b_o
  );

  eccop_plain_product #(.Width(Width)) u_plain (
      .clk_i, .clear_i(clear_plain_i), .valid_i(gather_q), .high_i(high_q),
      .digit_i(digit_q), .half_o(plain_o)
  );

  assign ending_o  = stage_q[4];
  assign product_o = late_product_q[5];
  assign busy_o    = |{lane_busy, stage_q, gather_q};

endmodule
