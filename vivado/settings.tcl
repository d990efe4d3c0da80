# The design's settings. All but the part and the core clock are read from where they are defined.

set part xc7k325tffg900-2

# The estimated clock of the default build (docs/performance.md), less 20%.
set core_mhz 200

set root [file dirname [file dirname [file normalize [info script]]]]
set output [file join $root build kc705]

proc read_file {name} {
    set channel [open [file join $::root $name]]
    set text [read $channel]
    close $channel
    return $text
}

# The first group of a pattern that matches a line of the file.
proc look_up {name pattern} {
    if {![regexp -line $pattern [read_file $name] -> value]} {
        error "$name has no line that matches $pattern"
    }
    return $value
}

proc memory_map {name} {
    return [look_up firmware/port/microblaze/memory_map.h "^#define BOARD_$name (\\w+)"]
}

proc rtl_files {} {
    regsub -all -line {//.*} [read_file rtl/eccop.f] {} listing
    set files {}
    foreach name [regexp -all -inline {\S+} $listing] {
        lappend files [file join $::root rtl $name]
    }
    return $files
}

# The RTL's parameters for a build such as 544-balanced. The RTL itself checks the width.
proc build_parameters {build} {
    if {
        ![regexp {^([1-9][0-9]*)-([a-z]+)$} [string tolower $build] -> width profile] ||
        [catch {look_up isa/eccop_isa/builds.toml "^$profile = (\\d) "} lanes]
    } {
        error "unknown build '$build': expected WIDTH-PROFILE, such as $::default_build"
    }
    return [list Width $width Lanes $lanes]
}

set default_build [look_up isa/eccop_isa/builds.toml {^default = "(.+)"}]
set baud [look_up isa/eccop_isa/protocol.toml {^baud = (\d+)}]
set core_span [look_up firmware/include/eccop/core_defs.h {ECCOP_ADDRESS_SPAN (0x[0-9A-F]+)}]
