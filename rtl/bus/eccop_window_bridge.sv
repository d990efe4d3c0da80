// Carries one window access to the core's clock and its reply back, by a four-phase handshake.
// It gives up after TimeoutClocks; the access then stays `pending_o` until the core takes it or is reset.
module eccop_window_bridge
  import eccop_isa_pkg::*, eccop_pkg::*;
(
    input  logic    bus_clk_i,
    input  logic    link_rst_i,
    input  logic    valid_i,
    input  access_t access_i,
    output logic    done_o,
    output reply_t  reply_o,
    output logic    pending_o,
    input  logic    core_clk_i,
    output logic    core_request_o,
    output access_t core_access_o,
    input  logic    core_done_i,
    input  reply_t  core_reply_i
);

  logic [$clog2(TimeoutClocks):0] waited_q;
  logic core_done, timed_out;
  logic ours_q;  // the pending access is the one on `access_i`, not one that timed out

  eccop_sync u_request (.clk_i(core_clk_i), .d_i(pending_o), .q_o(core_request_o));
  eccop_sync u_done (.clk_i(bus_clk_i), .d_i(core_done_i), .q_o(core_done));

  assign timed_out = waited_q == $bits(waited_q)'(TimeoutClocks);
  assign done_o = ours_q && core_done || timed_out;
  assign reply_o = timed_out ? '{failed: 1'b1, data: '0} : core_reply_i;

  always_ff @(posedge bus_clk_i) begin
    waited_q <= valid_i && !done_o ? waited_q + 1'b1 : '0;
    if (core_done || link_rst_i) {pending_o, core_access_o} <= '0;
    else if (valid_i && !pending_o) {pending_o, ours_q, core_access_o} <= {2'b11, access_i};
    if (done_o || !valid_i || link_rst_i) ours_q <= 1'b0;
  end

endmodule
