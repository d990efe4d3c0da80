// Calls the probe once a core clock, midway between two rising edges.
module probe_clock (
    input logic clk_i
);
  import "DPI-C" function void probe_clock_fell();

  always @(negedge clk_i) probe_clock_fell();
endmodule

bind eccop probe_clock u_probe (.clk_i(core_clk_i));
