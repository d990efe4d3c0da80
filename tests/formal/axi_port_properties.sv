// The AXI4-Lite handshakes, against any master that keeps the rules and any back end.
module axi_port_properties (
    input logic        clk_i, reset_i,
    input logic [16:0] s_axi_awaddr, s_axi_araddr,
    input logic [31:0] s_axi_wdata, data_i,
    input logic [ 3:0] s_axi_wstrb,
    input logic        s_axi_awvalid, s_axi_wvalid, s_axi_bready, s_axi_arvalid, s_axi_rready,
    input logic        done_i, refused_i
);

  logic s_axi_awready, s_axi_wready, s_axi_bvalid, s_axi_arready, s_axi_rvalid;
  logic [1:0] s_axi_bresp, s_axi_rresp;
  logic [31:0] s_axi_rdata, data_o;
  logic [16:0] address_o;
  logic valid_o, write_o, partial_o, parity_o, rst_i;
  logic started_q = 1'b0;

  assign rst_i = reset_i || !started_q;

  eccop_axi_port #(.AddressBits(17)) u_port (.*);

  logic aw, w, b, ar, r, served;

  assign aw = s_axi_awvalid && s_axi_awready;
  assign w = s_axi_wvalid && s_axi_wready;
  assign b = s_axi_bvalid && s_axi_bready;
  assign ar = s_axi_arvalid && s_axi_arready;
  assign r = s_axi_rvalid && s_axi_rready;
  assign served = valid_o && done_i;

  // What each channel offered in the last clock, and must still offer since it was not taken.
  logic aw_held_q, w_held_q, b_held_q, ar_held_q, r_held_q, access_held_q;
  logic [16:0] awaddr_q, araddr_q;
  logic [35:0] wdata_q;
  logic [50:0] access_q;

  // The transaction under way: taken from the master, and then served by the back end.
  logic writing_q, reading_q, served_q, was_reset_q;
  logic [1:0] response_q;
  logic [31:0] answer_q;

  // Who waited while the port was free, and who was passed over for the other direction.
  logic wanted_q, write_passed_q, read_passed_q;

  always_ff @(posedge clk_i) begin
    {started_q, was_reset_q} <= {1'b1, rst_i};
    {aw_held_q, awaddr_q} <= {s_axi_awvalid && !aw, s_axi_awaddr};
    {w_held_q, wdata_q} <= {s_axi_wvalid && !w, s_axi_wstrb, s_axi_wdata};
    {ar_held_q, araddr_q} <= {s_axi_arvalid && !ar, s_axi_araddr};
    {b_held_q, r_held_q} <= {s_axi_bvalid && !b, s_axi_rvalid && !r};
    {access_held_q, access_q} <= {valid_o && !done_i, write_o, partial_o, address_o, data_o};

    writing_q <= aw || writing_q && !b;
    reading_q <= ar || reading_q && !r;
    served_q <= served || served_q && !b && !r;
    if (served) {response_q, answer_q} <= {refused_i, 1'b0, data_i};

    wanted_q <= (s_axi_awvalid && s_axi_wvalid || s_axi_arvalid)
        && !(aw || ar || writing_q || reading_q);
    write_passed_q <= !aw && (write_passed_q || ar && s_axi_awvalid && s_axi_wvalid);
    read_passed_q <= !ar && (read_passed_q || aw && s_axi_arvalid);

    if (rst_i) begin
      {aw_held_q, w_held_q, b_held_q, ar_held_q, r_held_q, access_held_q} <= '0;
      {writing_q, reading_q, served_q, wanted_q, write_passed_q, read_passed_q} <= '0;
    end
  end

  always_comb begin
    if (started_q) begin
      if (aw_held_q) assume (s_axi_awvalid && s_axi_awaddr == awaddr_q);
      if (w_held_q) assume (s_axi_wvalid && {s_axi_wstrb, s_axi_wdata} == wdata_q);
      if (ar_held_q) assume (s_axi_arvalid && s_axi_araddr == araddr_q);

      if (was_reset_q) assert (!s_axi_bvalid && !s_axi_rvalid && !valid_o);

      // One transaction at a time, and each reaches the back end once, unchanged.
      assert (aw == w && s_axi_awready == aw && s_axi_arready == ar);
      assert (3'(aw) + 3'(ar) + 3'(writing_q) + 3'(reading_q) <= 1);
      assert (valid_o == (aw || ar || (writing_q || reading_q) && !served_q));
      if (aw) begin
        assert (write_o && address_o == {s_axi_awaddr[16:2], 2'b00} && data_o == s_axi_wdata);
        assert (partial_o == (s_axi_wstrb != '1));
      end
      if (ar) assert (!write_o && address_o == {s_axi_araddr[16:2], 2'b00});
      if (aw || ar) assert (parity_o == ^{address_o, data_o});
      if (access_held_q) assert (valid_o && {write_o, partial_o, address_o, data_o} == access_q);

      // The response follows at once, on the right channel, and stays until it is taken.
      assert (s_axi_bvalid == (writing_q && served_q) && s_axi_rvalid == (reading_q && served_q));
      if (b_held_q) assert (s_axi_bvalid);
      if (r_held_q) assert (s_axi_rvalid);
      if (s_axi_bvalid) assert (s_axi_bresp == response_q);
      if (s_axi_rvalid) assert ({s_axi_rresp, s_axi_rdata} == {response_q, answer_q});

      // A free port takes a request in the next clock, and neither direction is passed over twice.
      if (wanted_q) assert (aw || ar);
      assert (!(write_passed_q && ar) && !(read_passed_q && aw));

      // No data outlasts its transaction.
      if (!valid_o) assert (data_o == 0);
      if (!served_q) assert (s_axi_rdata == 0);

      // For the induction.
      if (served_q) assert (writing_q || reading_q);
      if (writing_q || reading_q) assert (write_o == writing_q);
      if (write_passed_q) assert (aw_held_q && w_held_q && (aw || !write_o));
      if (read_passed_q) assert (ar_held_q && (ar || write_o));
    end
  end

  (* keep *) logic cover_slow_refusal, cover_slow_read, cover_turns, cover_data_first;

  assign cover_slow_refusal = started_q && b && b_held_q && s_axi_bresp != 0;
  assign cover_slow_read = started_q && r && r_held_q && s_axi_rdata != 0;
  assign cover_turns = started_q && write_passed_q && aw && s_axi_arvalid;
  assign cover_data_first = started_q && w_held_q && !s_axi_awvalid;

endmodule
