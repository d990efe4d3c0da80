# The design's settings. All but the part and the core clock are read from where they are defined.

set part xc7k325tffg900-2

# The estimated clock of the default build (docs/performance.md), less 20%.
set core_mhz 199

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
