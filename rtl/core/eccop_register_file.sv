// The slots in block RAM, with one write port and two read ports, and a parity bit each.
// A read in clock 0 gives its data in clock 1, and in clock 3 the parity that the data should have.
// A write is seen by reads from the next clock on; `written_o` covers that gap.
module eccop_register_file
  import eccop_pkg::*;
#(
    parameter int unsigned Width = 288
) (
    input  logic             clk_i,
    input  logic             write_i,
    input  slot_t            write_slot_i,
    input  logic [Width-1:0] write_data_i,
    output logic [Width-1:0] written_o,       // last clock's `write_data_i`
    input  slot_t            read_slot_i[2],
    output logic [Width-1:0] read_data_o[2],
    output logic [      1:0] parity_o
);

  // Parity takes two clocks to compute, so its memory runs that much later. It has no reset: a
  // write that has begun always ends.
  logic [2:1] write_q;
  slot_t [2:1] write_slot_q;
  logic parity;

  eccop_parity #(.Bits(Width)) u_written (.clk_i, .data_i(written_o), .parity_o(parity));

  always_ff @(posedge clk_i) begin
    write_q      <= {write_q[1], write_i};
    write_slot_q <= {write_slot_q[1], write_slot_i};
    written_o    <= write_data_i;
  end

  for (genvar port = 0; port < 2; port++) begin : g_port
    slot_t [2:1] read_slot_q;

    always_ff @(posedge clk_i) read_slot_q <= {read_slot_q[1], read_slot_i[port]};

    eccop_ram #(.Bits(Width), .Words(Slots)) u_data (
        .clk_i, .write_i, .write_address_i(write_slot_i), .write_data_i,
        .read_i(1'b1), .read_address_i(read_slot_i[port]), .read_data_o(read_data_o[port])
    );

    eccop_ram #(.Bits(1), .Words(Slots)) u_parity (
        .clk_i, .write_i(write_q[2]), .write_address_i(write_slot_q[2]), .write_data_i(parity),
        .read_i(1'b1), .read_address_i(read_slot_q[2]), .read_data_o(parity_o[port])
    );
  end

endmodule
