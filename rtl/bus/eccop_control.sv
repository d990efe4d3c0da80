// The register map, on the bus clock. Control registers answer at once; windows go to the bridge.
module eccop_control
  import eccop_isa_pkg::*, eccop_pkg::*;
#(
    parameter int unsigned Width = 288,
    parameter int unsigned Lanes = 2
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  logic                   valid_i,
    input  logic                   write_i,
    input  logic                   partial_i,
    input  logic [AddressBits-1:0] address_i,
    input  logic [           31:0] data_i,
    output logic                   done_o,
    output logic                   refused_o,
    output logic [           31:0] data_o,
    output logic                   irq_o,

    input  core_status_t           status_i,
    input  logic                   resetting_i,
    output logic                   reset_o,
    output logic                   wipe_o,
    output logic                   push_o,
    input  fifo_count_t            pushed_i,
    input  fifo_count_t            popped_i,
    output logic                   window_valid_o,
    output access_t                window_access_o,
    input  logic                   window_done_i,
    input  reply_t                 window_reply_i,
    input  logic                   window_pending_i
);

  // ---- Which accesses are allowed. It is decided in an access's first clock. ----

  logic armed_q;  // work was started and has not been acknowledged
  logic refused_q, enable_q, busy_q, error_q, can_push_q;
  fifo_count_t free_q;

  slot_t slot;
  word_index_t word_index;
  logic in_program, in_slots, allowed, decided_q, allowed_q, acts;

  assign {slot, word_index} = address_i[2+:$bits(slot_t)+$bits(word_index_t)];
  assign in_program = 32'(address_i) inside {[WindowProgram : WindowProgram + 4 * ProgramWords - 1]};
  assign in_slots = 32'(address_i) >= WindowRegisters && 32'(word_index) < Width / 32
      && (32'(slot) < Registers || 32'(slot) >= SlotTable);

  always_comb begin
    unique case (32'(address_i))
      RegId, RegBuild, RegCapacity, RegStatus, RegError, RegCycles, RegLength: allowed = !write_i;
      RegCommand: allowed = write_i;
      RegInterrupt: allowed = 1'b1;
      RegOpcode: allowed = write_i && can_push_q && !refused_q;
      default: allowed = !busy_q && (in_program && write_i || in_slots && (slot > 1 || !write_i));
    endcase
  end

  logic to_window_q, to_command_q, to_interrupt_q, to_opcode_q;

  always_ff @(posedge clk_i) begin
    decided_q <= valid_i && !done_o && !rst_i;
    if (!decided_q) allowed_q <= allowed && !partial_i;
    to_window_q <= 32'(address_i) >= WindowProgram;
    to_command_q <= 32'(address_i) == RegCommand;
    to_interrupt_q <= 32'(address_i) == RegInterrupt && write_i;
    to_opcode_q <= 32'(address_i) == RegOpcode;
  end

  assign acts = decided_q && allowed_q;
  assign window_valid_o = acts && to_window_q;
  assign window_access_o = '{
          write: write_i, to_program: !address_i[AddressBits-1], index: {slot, word_index}, data: data_i
      };
  assign done_o = decided_q && (!window_valid_o || window_done_i);
  assign refused_o = !allowed_q || to_window_q && window_reply_i.failed;

  // ---- Writes. Their effect on `busy_q` shows before the next access is decided. ----

  command_reg_t command;
  interrupt_reg_t interrupt;
  logic failed;

  assign command = acts && to_command_q ? data_i : '0;
  assign interrupt = data_i;
  assign reset_o = rst_i || command.stop || command.wipe;
  assign wipe_o = rst_i || command.wipe;
  assign push_o = acts && to_opcode_q;
  assign failed = status_i.cause != CauseNone;

  always_ff @(posedge clk_i) begin
    busy_q <= push_o || reset_o || resetting_i || !status_i.idle || pushed_i != popped_i && !failed;
    error_q <= failed && !resetting_i;
    free_q <= fifo_count_t'(FifoWords) - (pushed_i - popped_i);
    can_push_q <= pushed_i != (popped_i ^ fifo_count_t'(FifoWords))
        && !failed && !resetting_i && !window_pending_i;

    if (push_o || reset_o) armed_q <= 1'b1;
    else if (command.acknowledge && !busy_q) armed_q <= 1'b0;
    if (done_o && refused_o) refused_q <= 1'b1;
    if (command.clear_refused || reset_o) refused_q <= 1'b0;
    if (acts && to_interrupt_q) enable_q <= interrupt.enable;
    irq_o <= enable_q && armed_q && !busy_q;
    if (rst_i) {armed_q, enable_q, irq_o} <= '0;
  end

  // ---- Reads. ----

  logic [31:0] register_q;

  always_ff @(posedge clk_i) begin
    unique case (32'(address_i))
      RegId: register_q <= id_reg_t'{magic: 16'(Magic), version: 16'(Version)};
      RegBuild: register_q <= build_reg_t'{width: 12'(Width), lanes: 4'(Lanes), default: '0};
      RegCapacity:
      register_q <= capacity_reg_t'{program_words: 16'(ProgramWords), table_entries: 16'(TableEntries)};
      RegStatus:
      register_q <= status_reg_t'{
          busy: busy_q,
          done: armed_q && !busy_q,
          error: error_q,
          refused: refused_q,
          fifo_free: can_push_q ? 8'(free_q) : '0,
          default: '0
      };
      RegInterrupt: register_q <= interrupt_reg_t'{enable: enable_q, default: '0};
      RegError:
      register_q <= error_reg_t'{
          cause: status_i.cause,
          in_program: status_i.origin.in_program,
          address: status_i.origin.address,
          default: '0
      };
      RegCycles: register_q <= status_i.cycles;
      RegLength:
      register_q <= length_reg_t'{bits: status_i.length, r_bits: status_i.r_bits, default: '0};
      default: register_q <= '0;
    endcase
  end

  assign data_o = to_window_q ? window_reply_i.data : register_q;

  logic unused;
  assign unused = ^{command.reserved4, interrupt.reserved1};

endmodule
