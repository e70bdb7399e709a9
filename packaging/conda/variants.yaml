cxx_compiler:
  - if: linux
    then: gxx
    else: clangxx
cxx_compiler_version:
  - if: linux
    then: "14"
    else: "22"
c_stdlib:
  - if: linux
    then: sysroot
    else: macosx_deployment_target
c_stdlib_version:
  - if: linux
    then: "2.34" # For posix_spawn_file_actions_addclosefrom_np
    else: "13.3"
