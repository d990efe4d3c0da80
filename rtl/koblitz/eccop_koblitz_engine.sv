// The K-163 engine on one clock: jobs stream in, and the x of k1*P1 + k2*P2 + k3*P3 streams out,
// in any order. A word moves when it is both valid and ready. docs/registers.md gives the words.
// It takes variable time, so it is for public data. The reset lasts at least three clocks.
module eccop_koblitz_engine
  import eccop_isa_pkg::*, eccop_koblitz_pkg::*;
#(
    parameter int unsigned Processors = 2,
    parameter int unsigned Converters = 1,
    parameter int unsigned Digit = 11  // bits of a product a clock
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        job_valid_i,
    input  logic [31:0] job_word_i,
    output logic        job_ready_o,
    output logic        result_valid_o,
    output logic [31:0] result_word_o,
    input  logic        result_ready_i,
    output logic        busy_o           // some job has begun, and its result has not left
);

  if (Processors < 1 || Processors > 255 || Converters < 1 || Converters > 255) begin : g_bad_count
    $error("The engine has 1 to 255 processors, and 1 to 255 converters");
  end
  if (Digit < 1 || Digit > KoblitzBits) begin : g_bad_digit
    $error("The engine's digit has 1 to %0d bits", KoblitzBits);
  end

  logic [index_bits(Processors)-1:0] processor;
  logic [index_bits(Converters)-1:0] converter;
  logic [Processors-1:0] idle_processors, shift;
  logic [Converters-1:0] idle_converters;
  columns_t columns[Converters];
  report_t [Processors-1:0] reports;
  feed_t feed;
  logic collecting;

  eccop_koblitz_dispatcher #(.Processors(Processors), .Converters(Converters)) u_dispatcher (
      .clk_i, .rst_i, .valid_i(job_valid_i), .word_i(job_word_i), .ready_o(job_ready_o),
      .idle_processors_i(idle_processors), .idle_converters_i(idle_converters),
      .processor_o(processor), .converter_o(converter), .feed_o(feed)
  );

  for (genvar c = 0; c < Converters; c++) begin : g_converter
    logic chosen_q;

    always_ff @(posedge clk_i) chosen_q <= converter == c;

    eccop_koblitz_converter u_converter (
        .clk_i, .rst_i, .idle_o(idle_converters[c]), .chosen_i(chosen_q), .feed_i(feed),
        .columns_o(columns[c])
    );
  end

  for (genvar p = 0; p < Processors; p++) begin : g_processor
    logic chosen_q;
    logic [index_bits(Converters)-1:0] converter_q;
    columns_t columns_q;

    always_ff @(posedge clk_i) begin
      chosen_q <= processor == p;
      if (idle_processors[p]) converter_q <= converter;
      columns_q <= columns[converter_q];
    end

    eccop_koblitz_processor #(.Digit(Digit)) u_processor (
        .clk_i, .rst_i, .idle_o(idle_processors[p]), .chosen_i(chosen_q), .feed_i(feed),
        .columns_i(columns_q), .report_o(reports[p]), .shift_i(shift[p])
    );
  end

  koblitz_job_reg_t header;
  assign header = feed.data;

  eccop_koblitz_collector #(.Processors(Processors)) u_collector (
      .clk_i, .rst_i, .assign_i(feed.header), .processor_i(processor), .tag_i(header.tag),
      .reports_i(reports), .shift_o(shift), .busy_o(collecting), .valid_o(result_valid_o),
      .word_o(result_word_o), .ready_i(result_ready_i)
  );

  always_ff @(posedge clk_i) busy_o <= !rst_i && (idle_processors != '1 || collecting);

  logic unused;
  assign unused = ^{header.forms, header.reserved22};

endmodule
