include(GNUInstallDirs)
set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

set(programs speedlab-cli)
if(SPEEDLAB_WINDOW)
  list(APPEND programs speedlab)
  install(FILES resources/speedlab.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES resources/speedlab.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES resources/org.speedlab.Speedlab.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
endif()

foreach(program IN LISTS programs)
  install(TARGETS ${program})
  install(FILES resources/man/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES resources/completion.bash DESTINATION ${completions} RENAME ${program})
endforeach()

install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/speedlab)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/speedlab)
