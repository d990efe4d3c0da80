#!/bin/bash
# Builds a little-endian MicroBlaze C toolchain (binutils, GCC, newlib) from Debian 12's sources,
# for machines that have no Vitis. apt checks the downloads against its signed index.
#
# Usage: build-microblaze-gcc.sh PREFIX WORKDIR   (both absolute)
# Needs: libgmp-dev libmpfr-dev libmpc-dev zlib1g-dev flex bison
set -euo pipefail

prefix=$1
work=$2
target=microblazeel-xilinx-elf
common=("--target=$target" "--prefix=$prefix" --disable-nls --disable-multilib)
host_libraries=(--with-system-zlib --without-zstd)

# An unoptimised compiler builds in half the time, and has little to compile afterwards.
export PATH=$prefix/bin:$PATH CFLAGS=-O0 CXXFLAGS=-O0 CFLAGS_FOR_BUILD=-O0 CXXFLAGS_FOR_BUILD=-O0
unset MAKEFLAGS MAKELEVEL MFLAGS

build() { make -j"$(nproc)" MAKEINFO=true "$@"; }

mkdir -p "$work"/build-{binutils,gcc,newlib}
cd "$work"
apt-get download binutils-source gcc-12-source newlib-source
for package in *.deb; do dpkg-deb -x "$package" packages; done
tar xf packages/usr/src/binutils/binutils-2.40.tar.xz
tar xf packages/usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz
tar xf packages/usr/src/newlib/newlib-3.3.0.tar.xz

# libgcc's __moddi3 is big-endian assembly and hangs here: use the generic C one.
sed -i 's/ _moddi3//; /moddi3\.S/d' gcc-12.2.0/libgcc/config/microblaze/t-microblaze
# Compared as plain strings, -mcpu=v10.0 and v11.0 count as older than v3.
sed -i 's/strcasecmp (VA, VB)/strverscmp (VA, VB)/' gcc-12.2.0/gcc/config/microblaze/microblaze.cc

cd "$work/build-binutils"
../binutils-2.40/configure "${common[@]}" "${host_libraries[@]}" --disable-werror --disable-gdb \
    --disable-sim --disable-gprof --disable-gprofng --disable-libctf --disable-plugins
build all-gas all-ld all-binutils
build install-strip-gas install-strip-ld install-strip-binutils

cd "$work/build-gcc"
../gcc-12.2.0/configure "${common[@]}" "${host_libraries[@]}" --enable-languages=c \
    --without-headers --with-newlib --disable-shared --disable-threads --disable-lto \
    --disable-plugin --disable-analyzer --disable-gcov --disable-libssp --disable-libquadmath \
    --enable-checking=release --without-isl
build CFLAGS_FOR_TARGET=-O2 all-gcc all-target-libgcc
touch gcc/s-tm-texi # Debian strips the manuals, and the install would try to remake them.
build -j1 install-strip-gcc install-target-libgcc

cd "$work/build-newlib"
../newlib-salsa/configure "${common[@]}" --enable-newlib-nano-formatted-io \
    --enable-newlib-nano-malloc --disable-newlib-supplied-syscalls
build CFLAGS_FOR_TARGET="-O2 -ffunction-sections -fdata-sections" all-target-newlib
build -j1 install-target-newlib
