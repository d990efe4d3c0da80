# Gives eccop::eccop the SHAKE256 that Ed448 needs. Without its sources, all the rest still builds.

include("${CMAKE_CURRENT_LIST_DIR}/sources.cmake")

option(ECCOP_ED448 "Compile LibTomCrypt's SHAKE256 into eccop, for Ed448" ON)

function(_eccop_add_shake root)
  if(NOT ECCOP_ED448)
    return()
  endif()
  _eccop_find_sources("${root}" libtomcrypt src/hashes/sha3.c
    "does not hold the sources of LibTomCrypt: correct ECCOP_LIBTOMCRYPT_DIR" folder)
  if(NOT folder)
    message(WARNING "eccop could not fetch LibTomCrypt, so Ed448 is left out. Set "
      "ECCOP_LIBTOMCRYPT_DIR to its sources, or ECCOP_ED448 to OFF.")
    return()
  endif()
  target_include_directories(eccop_library SYSTEM PRIVATE "${folder}/src/headers")
  target_compile_definitions(eccop_library PRIVATE ECCOP_WITH_SHAKE256)
endfunction()
