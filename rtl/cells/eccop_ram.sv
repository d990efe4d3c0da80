// A block RAM with one write port and one read port. Data follows its address by a clock.
// What a read gives while the same word is written is undefined.
module eccop_ram #(
    parameter int unsigned Bits  = 32,
    parameter int unsigned Words = 512
) (
    input  logic                     clk_i,
    input  logic                     write_i,
    input  logic [$clog2(Words)-1:0] write_address_i,
    input  logic [         Bits-1:0] write_data_i,
    input  logic                     read_i,
    input  logic [$clog2(Words)-1:0] read_address_i,
    output logic [         Bits-1:0] read_data_o
);

  (* ram_style = "block", no_rw_check *) logic [Bits-1:0] memory[Words];

  always_ff @(posedge clk_i) begin
    if (write_i) memory[write_address_i] <= write_data_i;
    if (read_i) read_data_o <= memory[read_address_i];
  end

endmodule
