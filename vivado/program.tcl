# Loads build/kc705/eccop.bit into a KC705 that is attached by JTAG:
#
#     vivado -mode batch -source vivado/program.tcl

source [file join [file dirname [info script]] settings.tcl]

set bitstream [file join $output eccop.bit]
if {![file exists $bitstream]} {
    error "$bitstream is missing: make bitstream, then make vitis"
}

open_hw_manager
connect_hw_server
open_hw_target
set device [get_hw_devices -quiet xc7k325t*]
if {[llength $device] != 1} {
    error "expected one XC7K325T on the JTAG chain, and found [llength $device]"
}
set_property PROGRAM.FILE $bitstream $device
program_hw_devices $device
close_hw_manager
