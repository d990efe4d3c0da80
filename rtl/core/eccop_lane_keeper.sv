// Chooses the lane for an AU's next product, and says whether it will be free in the next clock.
// `free_o` is right from two clocks after a start, which the spacing of products allows for.
module eccop_lane_keeper
  import eccop_pkg::*;
#(
    parameter int unsigned Lanes = 2
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             start_i,
    input  logic             au_i,
    input  digit_count_t     digits_i,
    output logic [Lanes-1:0] lane_o,    // one bit is set, with `start_i`
    output logic [      1:0] free_o     // for each AU
);

  logic [1:0] turn_q;  // with four lanes, an AU takes its two in turn
  logic [Lanes-1:0] choice[2], free;

  for (genvar au = 0; au < 2; au++) begin : g_au
    assign choice[au] = Lanes'(1) << (au * (Lanes / 2) + (Lanes > 2 ? 32'(turn_q[au]) : 0));

    always_ff @(posedge clk_i) begin
      turn_q[au] <= !rst_i && turn_q[au] ^ (start_i && au_i == au);
      free_o[au] <= |(choice[au] & free);
    end
  end

  assign lane_o = start_i ? choice[au_i] : '0;

  for (genvar i = 0; i < Lanes; i++) begin : g_lane
    digit_count_t left_q;

    // One clock for `free_o`, and one for the decision to issue.
    assign free[i] = left_q <= 3;

    always_ff @(posedge clk_i) begin
      if (rst_i) left_q <= '0;
      else if (lane_o[i]) left_q <= digits_i;
      else if (!free[i]) left_q <= left_q - 1'b1;
    end
  end

endmodule
