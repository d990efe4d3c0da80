// Resets the core from the bus's domain, by a handshake that works at any ratio of the clocks.
// `link_rst_o` resets the bus's side of each crossing. It starts after the core's reset has begun,
// so neither side acts on the jump in the other's state.
module eccop_reset_link (
    input  logic bus_clk_i,
    input  logic start_i,      // may come at any time, and starts over
    input  logic wipe_i,       // with `start_i`
    input  logic core_idle_i,  // until then, a new start must still wipe
    output logic busy_o,
    output logic link_rst_o,
    input  logic core_clk_i,
    output logic core_rst_o,
    output logic core_wipe_o
);

  logic waiting_q, request_q, wipe_q, request;

  // Wait for the end of any earlier handshake, raise the request, and lower it when it is seen.
  always_ff @(posedge bus_clk_i) begin
    if (start_i) {waiting_q, request_q} <= 2'b10;
    else if (link_rst_o) request_q <= 1'b0;
    else if (waiting_q) {waiting_q, request_q} <= 2'b01;

    if (start_i && wipe_i) wipe_q <= 1'b1;
    else if (core_idle_i && !busy_o) wipe_q <= 1'b0;
  end

  assign busy_o = waiting_q || request_q || link_rst_o;

  eccop_sync u_request (.clk_i(core_clk_i), .d_i(request_q), .q_o(request));
  eccop_sync u_wipe (.clk_i(core_clk_i), .d_i(wipe_q), .q_o(core_wipe_o));
  eccop_sync u_seen (.clk_i(bus_clk_i), .d_i(core_rst_o), .q_o(link_rst_o));

  // One more clock, so that every other synchroniser has settled when the reset ends.
  always_ff @(posedge core_clk_i) core_rst_o <= request;

endmodule
