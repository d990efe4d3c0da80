// The K-163 engine behind its registers: a FIFO of jobs to the core's clock, and one of results
// back. No access waits for that clock. eccop_control judges an access in its clock 1.
module eccop_koblitz
  import eccop_isa_pkg::*;
#(
    parameter int unsigned Processors = 2,
    parameter int unsigned Converters = 1,
    parameter int unsigned Digit = 11
) (
    input  logic                   bus_clk_i,
    input  logic                   link_rst_i,
    input  logic                   resetting_i,
    input  logic [AddressBits-1:0] address_i,
    input  logic [           31:0] data_i,
    input  logic                   reads_i,
    input  logic                   pushes_i,     // a whole write, with no refusal outstanding
    output logic                   serves_o,     // in the same clock
    output logic [           31:0] data_o,       // in the next, and otherwise 0
    output logic                   has_result_o,
    input  logic                   core_clk_i,
    input  logic                   core_rst_i
);

  localparam int unsigned FifoDepth = 256;
  typedef logic [$clog2(FifoDepth):0] count_t;

  // ---- The bus clock. ----

  localparam int unsigned Words = (RegKoblitzCycles - RegKoblitzBuild) / 4 + 1;
  localparam int unsigned Job = (RegKoblitzJob - RegKoblitzBuild) / 4;
  localparam int unsigned Result = (RegKoblitzResult - RegKoblitzBuild) / 4;

  logic [Words-1:0] named_q, readable;
  logic [31:0] registers[Words], register, result, cycles;
  logic can_push_q, push_q, pop_q, result_valid;
  count_t job_free, result_words;

  always_comb begin
    readable = named_q;
    readable[Job] = 1'b0;
    readable[Result] &= result_valid && !resetting_i;

    registers = '{default: '0};
    registers[0] = koblitz_build_reg_t'{
        processors: 8'(Processors), converters: 8'(Converters), digit_bits: 8'(Digit), default: '0
    };
    if (!resetting_i) begin
      registers[(RegKoblitzStatus-RegKoblitzBuild)/4] = koblitz_status_reg_t'{
          job_free: 16'(job_free), result_words: 16'(result_words)
      };
    end
    registers[Result] = result;
    registers[Words-1] = cycles;

    register = '0;
    for (int i = 0; i < Words; i++) if (readable[i]) register |= registers[i];
  end

  assign serves_o = reads_i && readable != 0 || pushes_i && named_q[Job] && can_push_q;

  always_ff @(posedge bus_clk_i) begin
    for (int i = 0; i < Words; i++) named_q[i] <= 32'(address_i) == RegKoblitzBuild + 4 * i;
    can_push_q <= job_free != 0 && !resetting_i;
    push_q <= pushes_i && named_q[Job] && can_push_q;
    pop_q <= reads_i && readable[Result];
    data_o <= reads_i ? register : '0;
    has_result_o <= result_words >= count_t'(KoblitzResultWords) && !resetting_i;
  end

  // ---- The crossings. ----

  logic [31:0] job_word, engine_word, elapsed_q, cycles_q;
  logic job_valid, job_ready, engine_valid, room_q, busy, started_q;
  count_t result_free, unused[5];

  eccop_crossing_fifo #(.Words(FifoDepth)) u_jobs (
      .write_clk_i(bus_clk_i), .write_rst_i(link_rst_i), .push_i(push_q), .word_i(data_i),
      .pushed_o(unused[0]), .free_o(job_free), .read_clk_i(core_clk_i), .read_rst_i(core_rst_i),
      .valid_o(job_valid), .word_o(job_word), .pop_i(job_valid && job_ready), .popped_o(unused[1]),
      .filled_o(unused[2])
  );

  eccop_crossing_fifo #(.Words(FifoDepth)) u_results (
      .write_clk_i(core_clk_i), .write_rst_i(core_rst_i), .push_i(engine_valid && room_q),
      .word_i(engine_word), .pushed_o(unused[3]), .free_o(result_free), .read_clk_i(bus_clk_i),
      .read_rst_i(link_rst_i), .valid_o(result_valid), .word_o(result), .pop_i(pop_q),
      .popped_o(unused[4]), .filled_o(result_words)
  );

  eccop_snapshot #(.Bits(32)) u_cycles (
      .source_clk_i(core_clk_i), .source_rst_i(core_rst_i), .value_i(cycles_q),
      .sink_clk_i(bus_clk_i), .sink_rst_i(link_rst_i), .value_o(cycles)
  );

  // ---- The core clock. ----

  eccop_koblitz_engine #(.Processors(Processors), .Converters(Converters), .Digit(Digit)) u_engine (
      .clk_i(core_clk_i), .rst_i(core_rst_i), .job_valid_i(job_valid), .job_word_i(job_word),
      .job_ready_o(job_ready), .result_valid_o(engine_valid), .result_word_o(engine_word),
      .result_ready_i(room_q), .busy_o(busy)
  );

  always_ff @(posedge core_clk_i) begin
    room_q <= result_free >= 4;  // up to three pushes have yet to show
    if (busy) {started_q, cycles_q} <= {1'b1, elapsed_q};
    if (busy || started_q) elapsed_q <= elapsed_q + 1'b1;
    if (core_rst_i) {started_q, elapsed_q, cycles_q} <= '0;
  end

endmodule
