// The opcode FIFO, from the bus clock to the core clock. Each side counts its words, modulo twice
// the depth. The writer must keep `pushed_o` within the depth of some earlier `popped_o`, which
// reaches it with the core's status. The two resets must overlap.
module eccop_opcode_fifo
  import eccop_isa_pkg::*, eccop_pkg::*;
(
    input  logic        bus_clk_i,
    input  logic        bus_rst_i,
    input  logic        push_i,
    input  logic [31:0] word_i,
    output fifo_count_t pushed_o,
    input  logic        core_clk_i,
    input  logic        core_rst_i,
    output logic        valid_o,
    output logic [31:0] word_o,
    input  logic        pop_i,      // only with `valid_o`, which then falls for a clock
    output fifo_count_t popped_o
);

  localparam int unsigned IndexBits = $clog2(FifoWords);

  function automatic fifo_count_t gray(fifo_count_t count);
    return count ^ count >> 1;
  endfunction

  (* ram_style = "distributed" *) logic [31:0] memory[FifoWords];
  fifo_count_t pushed_gray_q, pushed_gray;

  always_ff @(posedge bus_clk_i) begin
    if (push_i) memory[pushed_o[IndexBits-1:0]] <= word_i;
  end

  always_ff @(posedge bus_clk_i) begin
    if (push_i) {pushed_o, pushed_gray_q} <= {pushed_o + 1'b1, gray(pushed_o + 1'b1)};
    if (bus_rst_i) {pushed_o, pushed_gray_q} <= '0;
  end

  eccop_sync #(.Bits($bits(fifo_count_t))) u_pushed (
      .clk_i(core_clk_i), .d_i(pushed_gray_q), .q_o(pushed_gray)
  );

  always_ff @(posedge core_clk_i) begin
    word_o  <= memory[popped_o[IndexBits-1:0]];
    valid_o <= pushed_gray != gray(popped_o) && !pop_i;
    if (pop_i) popped_o <= popped_o + 1'b1;
    if (core_rst_i) {valid_o, popped_o} <= '0;
  end

endmodule
