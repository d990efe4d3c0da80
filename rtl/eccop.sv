// The elliptic-curve coprocessor: an AXI4-Lite slave on the bus clock, and a core on its own clock.
// The clocks may be unrelated. docs/registers.md and docs/instruction-set.md say how to use it.
module eccop
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Width = DefaultWidth,  // the widest modulus
    parameter int unsigned Lanes = DefaultLanes,  // 1 small, 2 balanced, 4 fast
    // 1 adds the Curve448 multiplier.
    parameter int unsigned Curve448 = Width >= 2 * Half448 ? DefaultCurve448 : 0,
    // The K-163 engine, which is left out if these are 0. The digit is in bits a clock.
    parameter int unsigned KoblitzProcessors = DefaultKoblitzProcessors,
    parameter int unsigned KoblitzConverters = DefaultKoblitzConverters,
    parameter int unsigned KoblitzDigit = DefaultKoblitzDigit
) (
    input  logic bus_clk_i,
    input  logic bus_rst_ni,  // synchronous; the core is reset and wiped after it
    input  logic core_clk_i,
    output logic irq_o,

    input  logic [AddressBits-1:0] s_axi_awaddr,
    input  logic                   s_axi_awvalid,
    output logic                   s_axi_awready,
    input  logic [           31:0] s_axi_wdata,
    input  logic [            3:0] s_axi_wstrb,
    input  logic                   s_axi_wvalid,
    output logic                   s_axi_wready,
    output logic [            1:0] s_axi_bresp,
    output logic                   s_axi_bvalid,
    input  logic                   s_axi_bready,
    input  logic [AddressBits-1:0] s_axi_araddr,
    input  logic                   s_axi_arvalid,
    output logic                   s_axi_arready,
    output logic [           31:0] s_axi_rdata,
    output logic [            1:0] s_axi_rresp,
    output logic                   s_axi_rvalid,
    input  logic                   s_axi_rready
);

  if (Width < MinWidth || Width > MaxWidth || Width % WidthStep != 0) begin : g_bad_width
    $error("Width must be a multiple of %0d from %0d to %0d", WidthStep, MinWidth, MaxWidth);
  end
  if (Lanes != 1 && Lanes != 2 && Lanes != 4) begin : g_bad_lanes
    $error("Lanes must be 1, 2 or 4");
  end
  if (Curve448 > 1 || Curve448 == 1 && Width < 2 * Half448) begin : g_bad_curve448
    $error("Curve448 must be 0, or 1 with a Width of at least %0d", 2 * Half448);
  end

  // ---- The bus clock. ----

  logic valid, write, partial, parity, done, refused;
  logic [AddressBits-1:0] address;
  logic [31:0] write_data, read_data;

  eccop_axi_port #(.AddressBits(AddressBits)) u_port (
      .clk_i(bus_clk_i), .rst_i(!bus_rst_ni), .valid_o(valid), .write_o(write),
      .partial_o(partial), .address_o(address), .data_o(write_data), .parity_o(parity),
      .done_i(done), .refused_i(refused), .data_i(read_data), .*
  );

  logic resetting, reset, wipe, push, window_valid, window_done, window_pending;
  core_status_t status;
  fifo_count_t pushed, popped, free;
  access_t window_access;
  reply_t window_reply;
  logic engine_reads, engine_pushes, engine_serves, engine_has_result;
  logic [31:0] engine_data;

  eccop_control #(
      .Width(Width), .Lanes(Lanes), .Curve448(Curve448), .Koblitz(KoblitzProcessors != 0)
  ) u_control (
      .clk_i(bus_clk_i), .rst_i(!bus_rst_ni), .valid_i(valid), .write_i(write),
      .partial_i(partial), .address_i(address), .data_i(write_data), .parity_i(parity),
      .done_o(done), .refused_o(refused), .data_o(read_data), .irq_o,
      .status_i(status), .resetting_i(resetting), .reset_o(reset), .wipe_o(wipe),
      .push_o(push), .pushed_i(pushed), .popped_i(popped), .free_i(free),
      .window_valid_o(window_valid), .window_access_o(window_access),
      .window_done_i(window_done), .window_reply_i(window_reply), .window_pending_i(window_pending),
      .engine_reads_o(engine_reads), .engine_pushes_o(engine_pushes),
      .engine_serves_i(engine_serves), .engine_data_i(engine_data),
      .engine_has_result_i(engine_has_result)
  );

  // ---- The crossings. ----

  logic link_rst, core_rst, core_wipe, fifo_valid, fifo_pop, core_request, core_done;
  logic [31:0] fifo_word;
  fifo_count_t core_popped, unused_filled;
  access_t core_access;
  reply_t core_reply;
  core_status_t core_status;

  eccop_reset_link u_reset (
      .bus_clk_i, .start_i(reset), .wipe_i(wipe), .core_idle_i(status.idle), .busy_o(resetting),
      .link_rst_o(link_rst), .core_clk_i, .core_rst_o(core_rst), .core_wipe_o(core_wipe)
  );

  eccop_crossing_fifo #(.Words(FifoWords)) u_fifo (
      .write_clk_i(bus_clk_i), .write_rst_i(link_rst), .push_i(push), .word_i(write_data),
      .pushed_o(pushed), .free_o(free), .read_clk_i(core_clk_i), .read_rst_i(core_rst),
      .valid_o(fifo_valid), .word_o(fifo_word), .pop_i(fifo_pop), .popped_o(core_popped),
      .filled_o(unused_filled)
  );

  eccop_window_bridge u_bridge (
      .bus_clk_i, .link_rst_i(link_rst), .valid_i(window_valid), .access_i(window_access),
      .done_o(window_done), .reply_o(window_reply), .pending_o(window_pending), .core_clk_i,
      .core_request_o(core_request), .core_access_o(core_access), .core_done_i(core_done),
      .core_reply_i(core_reply)
  );

  eccop_snapshot #(.Bits($bits(core_status_t) + $bits(fifo_count_t))) u_status (
      .source_clk_i(core_clk_i), .source_rst_i(core_rst), .value_i({core_status, core_popped}),
      .sink_clk_i(bus_clk_i), .sink_rst_i(link_rst), .value_o({status, popped})
  );

  // ---- The core clock. ----

  eccop_core #(.Width(Width), .Lanes(Lanes), .Curve448(Curve448)) u_core (
      .clk_i(core_clk_i), .rst_i(core_rst), .wipe_i(core_wipe), .fifo_valid_i(fifo_valid),
      .fifo_word_i(fifo_word), .fifo_pop_o(fifo_pop), .request_i(core_request),
      .access_i(core_access), .done_o(core_done), .reply_o(core_reply), .status_o(core_status)
  );

  // ---- The K-163 engine, on both clocks. ----

  if ({KoblitzProcessors, KoblitzConverters, KoblitzDigit} != 0) begin : g_koblitz
    eccop_koblitz #(
        .Processors(KoblitzProcessors), .Converters(KoblitzConverters), .Digit(KoblitzDigit)
    ) u_koblitz (
        .bus_clk_i, .link_rst_i(link_rst), .resetting_i(resetting), .address_i(address),
        .data_i(write_data), .reads_i(engine_reads), .pushes_i(engine_pushes),
        .serves_o(engine_serves), .data_o(engine_data), .has_result_o(engine_has_result),
        .core_clk_i, .core_rst_i(core_rst)
    );
  end else begin : g_no_koblitz
    logic unused;
    assign unused = engine_reads ^ engine_pushes;
    assign {engine_serves, engine_data, engine_has_result} = '0;
  end

endmodule
