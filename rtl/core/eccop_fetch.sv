// Supplies words from the FIFO, or from the program memory between a jump into it and a jump out.
// Program words carry odd parity, so one that was never written shows as damaged too.
module eccop_fetch
  import eccop_isa_pkg::*, eccop_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        write_i,
    input  address_t    write_address_i,
    input  logic [31:0] write_word_i,
    input  logic        fifo_valid_i,
    input  logic [31:0] fifo_word_i,
    output logic        fifo_pop_o,
    input  logic        drained_i,     // no earlier word can still jump
    input  logic        jump_i,        // drops the words under way
    input  logic        to_program_i,
    input  pc_t         target_i,
    input  logic        stop_i,        // for good
    output logic        valid_o,
    output logic [31:0] word_o,
    output origin_t     origin_o,
    output logic        past_end_o,
    output logic        damaged_o,
    input  logic        ready_i,
    output logic        idle_o
);

  pc_t pc_q, stored_pc_q;
  logic in_program_q, stored_valid_q, parity_q, write_q, past_end;
  logic [32:0] stored, write_data_q;

  eccop_ram #(.Bits(33), .Words(ProgramWords)) u_memory (
      .clk_i, .write_i(write_q), .write_address_i, .write_data_i(write_data_q),
      .read_i(ready_i), .read_address_i(address_t'(pc_q)), .read_data_o(stored)
  );

  assign past_end = stored_pc_q >= pc_t'(ProgramWords);
  assign idle_o = !in_program_q && !valid_o && !jump_i;
  assign fifo_pop_o = fifo_valid_i && idle_o && drained_i && !stop_i;
  assign damaged_o = origin_o.in_program && !(^{parity_q, word_o});

  always_ff @(posedge clk_i) begin
    write_q      <= write_i;  // the host holds the address for longer than this
    write_data_q <= {~^write_word_i, write_word_i};

    if (ready_i) begin
      pc_q <= pc_q + 1'b1;
      stored_pc_q <= pc_q;
      stored_valid_q <= in_program_q;
      valid_o <= stored_valid_q || fifo_pop_o;
      {parity_q, word_o} <= in_program_q ? stored : {1'b0, fifo_word_i};
      past_end_o <= in_program_q && past_end;
      origin_o.address <= in_program_q && !past_end ? address_t'(stored_pc_q) : '0;
      origin_o.in_program <= in_program_q;
    end
    if (jump_i) {pc_q, in_program_q} <= {target_i, to_program_i};
    if (jump_i || stop_i || rst_i) {stored_valid_q, valid_o} <= '0;
    if (stop_i || rst_i) in_program_q <= 1'b0;
  end

endmodule
