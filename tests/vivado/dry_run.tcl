# Runs a script with stand-ins for Vivado's commands. Each prints its call as a line of
# tab-separated words, and a get_ command returns the name that it was given.
#
#     tclsh dry_run.tcl SCRIPT [ARGUMENT]...
#
# ANSWERS, in the environment, is a dictionary that overrides what a command or property gives.

set answers {
    PROGRESS 100% STATS.WNS 0.1 STATS.WHS 0.02 STATS.TPWS 0.0 make_wrapper system_wrapper.v
}
if {[info exists env(ANSWERS)]} {
    set answers [dict merge $answers $env(ANSWERS)]
}

proc record {command args} {
    puts [join [list $command {*}$args] \t]
    if {[dict exists $::answers $command]} {
        return [dict get $::answers $command]
    }
    return [lindex $args end]
}

foreach command {
    add_files assign_bd_address close_hw_manager connect_bd_intf_net connect_bd_net
    connect_hw_server create_bd_cell create_bd_design create_bd_intf_port create_bd_port
    create_project current_design current_fileset generate_target get_bd_addr_segs
    get_bd_addr_spaces get_bd_cells get_bd_intf_pins get_bd_intf_ports get_bd_pins get_bd_ports
    get_clocks get_files get_hw_devices get_ipdefs get_parts get_pins get_ports get_runs
    launch_runs make_wrapper open_hw_manager open_hw_target open_run program_hw_devices report_cdc
    report_timing_summary report_utilization save_bd_design set_false_path set_max_delay
    set_property update_compile_order validate_bd_design wait_on_run write_hw_platform
    write_mem_info
} {
    interp alias {} $command {} record $command
}

proc get_property {name object} {
    if {$name eq "PERIOD"} {
        return [expr {[string match *clk_out1 $object] ? 5.0 : 10.0}]
    }
    return [dict get $::answers $name]
}

set argv [lassign $argv script]
set argc [llength $argv]
source $script
