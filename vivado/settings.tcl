# The design's settings. All but the part and the margins are read from where they are defined.

set part xc7k325tffg900-2

# The core gets this share of the largest routed build's clock. Seeds alone move that, and the
# default build is larger than any that was routed.
set routed_share 0.85

# A second try gets this share of the clock that the first would have met, as it is placed anew.
set retry_share 0.97

set root [file dirname [file dirname [file normalize [info script]]]]
set output [file join $root build kc705]

source [file join $root vivado definitions.tcl]

proc read_file {name} {
    set channel [open [file join $::root $name]]
    set text [read $channel]
    close $channel
    return $text
}

proc memory_map {name} {
    set header [read_file firmware/port/microblaze/memory_map.h]
    if {![regexp -line "^#define BOARD_$name (\\w+)" $header -> value]} {
        error "memory_map.h does not define BOARD_$name"
    }
    return $value
}

proc rtl_files {} {
    regsub -all -line {//.*} [read_file rtl/eccop.f] {} listing
    set files {}
    foreach name [regexp -all -inline {\S+} $listing] {
        lappend files [file join $::root rtl $name]
    }
    return $files
}

# The best clock of the largest build in the record of routes, less the margin, in whole MHz.
proc default_core_mhz {} {
    set rows [lassign [split [string trim [read_file rtl/routes.csv]] \n] heading]
    set columns [split $heading ,]
    set routes {}
    foreach row $rows {
        set cells [split $row ,]
        set mhz [lindex $cells [lsearch $columns routed_mhz]]
        if {$mhz > 0} {
            lappend routes [list [lindex $cells [lsearch $columns lut]] $mhz]
        }
    }
    if {![llength $routes]} {
        error "rtl/routes.csv has no routed build: run make route, or give CORE_MHZ"
    }
    set largest [lindex [lsort -integer -index 0 [lsort -real -index 1 $routes]] end]
    return [expr {int([lindex $largest 1] * $::routed_share)}]
}

# The RTL's parameters for a build such as 544-balanced.
proc build_parameters {build} {
    lassign $::width_limits least most step
    set options [lassign [split [string tolower $build] +] base]
    if {
        ![regexp {^([1-9][0-9]*)-([a-z]+)$} $base -> width profile] ||
        ![dict exists $::profile_lanes $profile] ||
        $width < $least || $width > $most || $width % $step
    } {
        error "unknown build '$build': expected WIDTH-PROFILE, such as $::default_build"
    }
    foreach option $options {
        if {![dict exists $::option_parameters $option]} {
            error "unknown build '$build': there is no option +$option"
        }
    }
    dict for {option needed} $::option_widths {
        if {$option in $options && $width < $needed} {
            error "unknown build '$build': +$option needs a width of $needed"
        }
    }
    set parameters [dict create Width $width Lanes [dict get $::profile_lanes $profile]]
    dict for {option settings} $::option_parameters {
        dict for {name value} $settings {
            dict set parameters $name [expr {$option in $options ? $value : 0}]
        }
    }
    return $parameters
}
