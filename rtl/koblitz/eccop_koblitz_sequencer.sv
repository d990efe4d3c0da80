// Fetches a processor's microcode. An instruction is fetched, leaves the ROM, addresses the RAM,
// gets its operand, and executes, a clock each. Only `advance_i` holds them up: the assembler does
// the spacing. A jump drops the four instructions behind it.
module eccop_koblitz_sequencer
  import eccop_koblitz_rom_pkg::*, eccop_koblitz_pkg::*;
(
    input  logic         clk_i,
    input  logic         restart_i,
    input  logic         advance_i,
    input  logic         jump_i,       // by `step_o`, with `advance_i`
    input  column_t      column_i,
    input  logic         pause_i,      // leaves room for the inbox's rows, after a jump
    input  logic         row_valid_i,
    input  ram_address_t row_i,
    output ram_address_t address_o,
    output instruction_t next_o,       // follows `step_o`
    output logic         valid_o,
    output instruction_t step_o        // the one that executes; zeros unless `valid_o`
);

  typedef logic [$clog2(RomWords)-1:0] pc_t;

  (* rom_style = "block" *) logic [$bits(instruction_t)-1:0] rom[RomWords];

  initial for (int i = 0; i < RomWords; i++) rom[i] = i < $size(Microcode) ? Microcode[i] : '0;

  pc_t pc_q;
  pc_t [MaxCalls-1:0] returns_q;
  instruction_t fetched_q, reading_q, resolved;
  ram_address_t source_q, entry;
  logic [2:0] valid_q;

  assign entry = ram_address_t'({column_i.entry, 1'b0});

  always_comb begin
    resolved = reading_q;
    if (resolved.frobenius) resolved.squarings = column_i.gap;
    unique case (32'(source_q))
      SlotColumnX: address_o = entry;
      SlotColumnY: address_o = entry | 1;
      SlotColumnFlip: address_o = column_i.negative ? entry : '0;
      default: address_o = source_q;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (advance_i) fetched_q <= rom[pc_q];
  end

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      if (!pause_i) pc_q <= pc_q + 1'b1;
      {valid_o, valid_q} <= {valid_q[2:1], valid_q[0] || row_valid_i, !pause_i};
      {step_o, next_o, reading_q} <= {next_o, resolved, valid_q[0] ? fetched_q : '0};
      source_q <= row_valid_i ? row_i : ram_address_t'(fetched_q.source);
    end

    // The fetch is four words ahead of a call.
    if (step_o.control == ControlCall) returns_q <= {returns_q[MaxCalls-2:0], pc_q - pc_t'(3)};
    if (step_o.control == ControlReturn) returns_q <= returns_q >> $bits(pc_t);
    if (jump_i) pc_q <= step_o.control == ControlReturn ? returns_q[0] : step_o.target;
    if (restart_i) pc_q <= '0;
    if (jump_i || restart_i) {valid_o, valid_q, step_o, next_o, reading_q} <= '0;
  end

endmodule
