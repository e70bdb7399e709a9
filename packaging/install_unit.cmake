# Runs during installation, since the unit names the program and --prefix may have moved it.
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
cmake_path(APPEND prefix bin shoebox OUTPUT_VARIABLE program)
string(REPLACE "%" "%%" program "${program}")
configure_file(${CMAKE_CURRENT_LIST_DIR}/shoebox.service.in ${unit} @ONLY)
file(INSTALL ${unit} DESTINATION "${prefix}/share/systemd/user")
