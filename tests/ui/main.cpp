#include <gtest/gtest.h>

#include <QApplication>

#include "ui/window/main_window.hpp"

int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("OCL_ICD_VENDORS", SPEEDLAB_SAMPLES);  // No driver is named there. See TestDriver.
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  speedlab::set_up_application();
  return RUN_ALL_TESTS();
}
