#include "Support/ItkWarnings.h"

#include "itkOutputWindow.h"

#include <mutex>
#include <utility>

namespace gpudistance::app
{
namespace
{
thread_local const Reporter * threadsReporter = nullptr;

struct Window : itk::OutputWindow
{
  void
  DisplayText(const char * text) override
  {
    if (threadsReporter != nullptr)
      threadsReporter->Warn(CauseOf(text));
    else
      itk::OutputWindow::DisplayText(text);
  }
};

// ITK has one window for all threads. It is ours while any of them has an ItkWarnings.
std::mutex windowMutex;
std::size_t windowUsers = 0;
itk::OutputWindow::Pointer earlierWindow;
} // namespace

ItkWarnings::ItkWarnings(Reporter reporter)
  : m_Reporter(std::move(reporter))
  , m_Earlier(std::exchange(threadsReporter, &m_Reporter))
{
  const std::lock_guard lock(windowMutex);
  if (windowUsers++ > 0)
    return;
  earlierWindow = itk::OutputWindow::GetInstance();
  const itk::SmartPointer<Window> window = new Window;
  window->UnRegister(); // A new ITK object already holds one reference.
  itk::OutputWindow::SetInstance(window);
}

ItkWarnings::~ItkWarnings()
{
  threadsReporter = m_Earlier;
  const std::lock_guard lock(windowMutex);
  if (--windowUsers == 0)
    itk::OutputWindow::SetInstance(std::exchange(earlierWindow, nullptr));
}
} // namespace gpudistance::app
