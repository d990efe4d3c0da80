// Reads two operands, forwards results that the RAM does not hold yet, and checks parity.
// The slots come in clock 0, the operands are on `a_o` and `b_o` in clock 2, and `damaged_o`
// follows in clock 5. A result is written in its own clock 4, and can be read by slots that come in
// its clock 3 or later.
module eccop_operands
  import eccop_pkg::*;
#(
    parameter int unsigned Width = 288
) (
    input  logic                       clk_i,
    input  logic                       rst_i,
    // Clock 0.
    input  slot_t                      slot_i[2],
    input  logic                       check_i,
    input  logic                       take_product_i,  // instead of the slots
    // Clock 1.
    input  logic                       invert_b_i,
    input  logic [Width+GuardBits-1:0] product_i[2],
    output logic [          Width-1:0] early_o[2],      // before any inversion
    // Clock 2.
    output logic [Width+GuardBits-1:0] a_o,
    output logic [Width+GuardBits-1:0] b_o,
    output logic                       damaged_o,
    // An operation announces its result a clock ahead.
    input  logic                       will_write_i,
    input  slot_t                      write_slot_i,
    input  logic [          Width-1:0] result_i
);

  logic write_q;
  slot_t write_slot_q;
  logic [Width-1:0] written, stored[2];
  logic [1:0] stored_parity, damaged;

  always_ff @(posedge clk_i) begin
    write_q      <= will_write_i && !rst_i;
    write_slot_q <= write_slot_i;
    damaged_o    <= |damaged && !rst_i;
  end

  eccop_register_file #(.Width(Width)) u_register_file (
      .clk_i, .write_i(write_q), .write_slot_i(write_slot_q), .write_data_i(result_i),
      .written_o(written), .read_slot_i(slot_i), .read_data_o(stored), .parity_o(stored_parity)
  );

  for (genvar port = 0; port < 2; port++) begin : g_port
    logic from_product_q, from_result_q, from_written_q;  // in this order, else from the RAM
    logic [Width+GuardBits-1:0] operand, operand_q;
    (* keep *) logic [Width+GuardBits-1:0] settled;  // so that the late result passes one LUT
    logic [4:1] check_q;
    logic parity, parity_q, stored_parity_q;

    // The width is even, so inverting an operand keeps its parity.
    eccop_parity #(.Bits(Width)) u_parity (
        .clk_i, .data_i(operand_q[Width-1:0]), .parity_o(parity)
    );

    assign settled = from_product_q ? product_i[port]
                                    : {GuardBits'(0), from_written_q ? written : stored[port]};
    assign operand = from_result_q ? {GuardBits'(0), result_i} : settled;

    always_ff @(posedge clk_i) begin
      from_product_q <= take_product_i;
      from_result_q <= !take_product_i && will_write_i && write_slot_i == slot_i[port];
      from_written_q <= write_q && write_slot_q == slot_i[port];
      operand_q <= port == 1 && invert_b_i ? ~operand : operand;

      parity_q <= parity;
      stored_parity_q <= stored_parity[port];
      check_q <= {check_q[3:1], check_i};
      if (from_product_q || from_result_q || from_written_q) check_q[2] <= 1'b0;
      if (rst_i) check_q <= '0;
    end

    assign early_o[port] = operand[Width-1:0];
    assign damaged[port] = check_q[4] && parity_q != stored_parity_q;
  end

  assign a_o = g_port[0].operand_q;
  assign b_o = g_port[1].operand_q;

endmodule
