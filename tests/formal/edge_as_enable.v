// Puts a flip-flop on the solver's own clock. Its clock input then says whether it has an edge in
// this step, which lets the solver order the edges of several clocks freely.
(* techmap_celltype = "$dff" *)
module edge_as_enable #(
    parameter WIDTH = 1, CLK_POLARITY = 1
) (
    input CLK,
    input [WIDTH-1:0] D,
    output [WIDTH-1:0] Q
);
  \$ff #(.WIDTH(WIDTH)) _TECHMAP_REPLACE_ (.D(CLK ? D : Q), .Q(Q));
endmodule
