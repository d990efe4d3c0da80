// Finds an idle converter and an idle processor, and feeds them the next job's words.
// Both indices stay until the clock after the job's last word has left `feed_o`.
module eccop_koblitz_dispatcher
  import eccop_isa_pkg::*, eccop_koblitz_pkg::*;
#(
    parameter int unsigned Processors = 2,
    parameter int unsigned Converters = 1
) (
    input  logic                              clk_i,
    input  logic                              rst_i,
    input  logic                              valid_i,
    input  logic [                      31:0] word_i,
    output logic                              ready_o,
    input  logic [            Processors-1:0] idle_processors_i,
    input  logic [            Converters-1:0] idle_converters_i,
    output logic [index_bits(Processors)-1:0] processor_o,
    output logic [index_bits(Converters)-1:0] converter_o,
    output feed_t                             feed_o
);

  typedef enum logic [1:0] {
    Header,
    Scalars,
    Coordinates
  } part_e;

  part_e part_q;
  logic [2:0] number_q, word_q;
  logic taken, ends_number, ends_part, searching;

  assign taken = valid_i && ready_o;
  assign ends_number = word_q == 3'(KoblitzNumberWords - 1);
  assign ends_part = ends_number
      && number_q == 3'(part_q == Scalars ? KoblitzTerms - 1 : 2 * KoblitzTerms - 1);
  assign searching = !ready_o && !feed_o.coordinate;

  always_ff @(posedge clk_i) begin
    if (searching) begin
      ready_o <= idle_processors_i[processor_o] && idle_converters_i[converter_o];
      if (!idle_processors_i[processor_o]) begin
        processor_o <= 32'(processor_o) == Processors - 1 ? '0 : processor_o + 1'b1;
      end
      if (!idle_converters_i[converter_o]) begin
        converter_o <= 32'(converter_o) == Converters - 1 ? '0 : converter_o + 1'b1;
      end
    end

    if (taken && part_q == Header) begin
      part_q <= Scalars;
    end else if (taken) begin
      word_q <= ends_number ? '0 : word_q + 1'b1;
      if (ends_number) number_q <= ends_part ? '0 : number_q + 1'b1;
      if (ends_part) part_q <= part_q == Scalars ? Coordinates : Header;
      if (ends_part && part_q == Coordinates) ready_o <= 1'b0;
    end

    feed_o <= '{
        header: taken && part_q == Header,
        scalar: taken && part_q == Scalars,
        coordinate: taken && part_q == Coordinates,
        last: ends_part,
        number: number_q,
        word: word_q,
        data: word_i
    };

    if (rst_i) {ready_o, processor_o, converter_o, number_q, word_q} <= '0;
    if (rst_i) part_q <= Header;
  end

endmodule
