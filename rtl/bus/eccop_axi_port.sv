// An AXI4-Lite slave that serves one access at a time, reads and writes in turn. Every output comes
// from a register. The access stays on `valid_o` until `done_i`. Nothing is kept after its access.
module eccop_axi_port #(
    parameter int unsigned AddressBits = 17
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  logic [AddressBits-1:0] s_axi_awaddr,
    input  logic                   s_axi_awvalid,
    output logic                   s_axi_awready,
    input  logic [           31:0] s_axi_wdata,
    input  logic [            3:0] s_axi_wstrb,
    input  logic                   s_axi_wvalid,
    output logic                   s_axi_wready,
    output logic [            1:0] s_axi_bresp,
    output logic                   s_axi_bvalid,
    input  logic                   s_axi_bready,
    input  logic [AddressBits-1:0] s_axi_araddr,
    input  logic                   s_axi_arvalid,
    output logic                   s_axi_arready,
    output logic [           31:0] s_axi_rdata,
    output logic [            1:0] s_axi_rresp,
    output logic                   s_axi_rvalid,
    input  logic                   s_axi_rready,

    output logic                   valid_o,
    output logic                   write_o,
    output logic                   partial_o,  // a write that lacks a strobe
    output logic [AddressBits-1:0] address_o,  // of the whole word
    output logic [           31:0] data_o,
    output logic                   parity_o,   // of both, as they came from the master
    input  logic                   done_i,
    input  logic                   refused_i,
    input  logic [           31:0] data_i
);

  localparam logic [1:0] Okay = 2'b00;
  localparam logic [1:0] SlaveError = 2'b10;

  logic busy, refused_q, wants_write, take_write, take_read, answered;

  // Not a register of its own, which one upset could leave set for good.
  assign busy = valid_o || s_axi_bvalid || s_axi_rvalid;
  assign wants_write = s_axi_awvalid && s_axi_wvalid;
  assign take_write = !busy && wants_write && !(s_axi_arvalid && write_o);
  assign take_read = !busy && s_axi_arvalid && !take_write;
  assign answered = s_axi_bvalid && s_axi_bready || s_axi_rvalid && s_axi_rready;

  assign s_axi_wready = s_axi_awready;
  assign s_axi_bresp = refused_q ? SlaveError : Okay;
  assign s_axi_rresp = s_axi_bresp;

  // The master holds a request until it is ready, which is in the access's first clock.
  always_ff @(posedge clk_i) begin
    s_axi_awready <= take_write;
    s_axi_arready <= take_read;

    if (take_write || take_read) begin
      valid_o <= 1'b1;
      write_o <= take_write;
      partial_o <= take_write && s_axi_wstrb != '1;
      address_o <= (take_write ? s_axi_awaddr : s_axi_araddr) & ~AddressBits'(3);
      data_o <= take_write ? s_axi_wdata : '0;
      parity_o <= take_write ? ^{s_axi_awaddr[AddressBits-1:2], s_axi_wdata}
                             : ^s_axi_araddr[AddressBits-1:2];
    end

    if (valid_o && done_i) begin
      {valid_o, address_o, data_o, parity_o} <= '0;
      {s_axi_bvalid, s_axi_rvalid} <= {write_o, !write_o};
      s_axi_rdata <= data_i;
      refused_q <= refused_i;
    end

    if (answered || rst_i) {s_axi_bvalid, s_axi_rvalid, s_axi_rdata} <= '0;
    if (rst_i) {s_axi_awready, s_axi_arready, valid_o, write_o, refused_q, data_o} <= '0;
  end

endmodule
