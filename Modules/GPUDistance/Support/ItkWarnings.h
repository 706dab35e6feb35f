#ifndef gpudistance_app_ItkWarnings_h
#define gpudistance_app_ItkWarnings_h

#include "Support/Reporter.h"
#include "Support/Text.h"

#include "itkOutputWindow.h"

namespace gpudistance::app
{
/** While it lives, ITK's warnings reach a reporter as single lines. */
class ItkWarnings
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(ItkWarnings);

  explicit ItkWarnings(Reporter & reporter)
  {
    const itk::OutputWindow::Pointer window = new Window(reporter);
    window->UnRegister(); // An ITK object is born with one reference.
    itk::OutputWindow::SetInstance(window);
  }

  ~ItkWarnings()
  {
    itk::OutputWindow::SetInstance(m_Earlier);
  }

private:
  class Window : public itk::OutputWindow
  {
  public:
    explicit Window(Reporter & reporter)
      : m_Reporter(reporter)
    {
    }

    void
    DisplayText(const char * text) override
    {
      m_Reporter.Warn(CauseOf(text));
    }

  private:
    Reporter & m_Reporter;
  };

  itk::OutputWindow::Pointer m_Earlier = itk::OutputWindow::GetInstance();
};
} // namespace gpudistance::app

#endif
