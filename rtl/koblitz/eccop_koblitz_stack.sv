// Takes a job's columns from its converter, lowest first, and gives them back highest first.
module eccop_koblitz_stack
  import eccop_koblitz_pkg::*;
(
    input  logic     clk_i,
    input  logic     clear_i,
    input  logic     open_i,      // the job has been given to the converter of `columns_i`
    input  columns_t columns_i,
    output logic     complete_o,
    output logic     more_o,
    input  logic     pop_i,       // only with `complete_o`; three clocks apart while `more_o`
    output column_t  column_o     // with the gap from the column before, even when none is left
);

  logic [7:0] count_q;
  logic [3:0] gap_q;
  logic listening_q, push;
  column_t top;

  assign push = listening_q && columns_i.valid;

  eccop_ram #(.Bits($bits(column_t)), .Words(256)) u_ram (
      .clk_i, .write_i(push), .write_address_i(count_q + 1'b1), .write_data_i(columns_i.column),
      .read_i(1'b1), .read_address_i(count_q), .read_data_o(top)
  );

  always_ff @(posedge clk_i) begin
    if (listening_q && columns_i.done) {listening_q, complete_o} <= 2'b01;
    if (open_i) listening_q <= 1'b1;
    if (push) count_q <= count_q + 1'b1;
    else if (pop_i && more_o) count_q <= count_q - 1'b1;
    more_o <= count_q != 0;
    if (pop_i) {column_o, gap_q} <= {top.negative, top.entry, gap_q, top.gap};
    if (clear_i) {listening_q, complete_o, count_q} <= '0;
  end

endmodule
