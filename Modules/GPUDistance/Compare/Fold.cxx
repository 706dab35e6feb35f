#include "Compare/Fold.h"

#include "Support/PythonJson.h"

#include <algorithm>
#include <fstream>

namespace gpudistance::app
{
std::set<Path>
PredictionsOfFold(const Path & predictionFolder)
{
  const Path path = predictionFolder / "summary.json";
  if (std::error_code error; !is_regular_file(path, error))
    return {};
  std::ifstream file(path, std::ios::binary);
  const nlohmann::json summary = ParseJson(std::string(std::istreambuf_iterator<char>(file), {}));
  const auto cases = summary.find("metric_per_case");
  if (cases == summary.end())
    return {};

  std::set<Path> predictions;
  for (const nlohmann::json & scored : *cases)
  {
    const auto entry = scored.find("prediction_file");
    std::string name = entry != scored.end() && entry->is_string() ? entry->get<std::string>() : "";
    std::replace(name.begin(), name.end(), '\\', '/'); // The training may have run on Windows.
    // nnU-Net also summarises the predictions for a test set, and there a missing case is a failure.
    const Path prediction = name;
    if (prediction.parent_path().filename() != "validation" || FindFormat(prediction) == nullptr)
      return {};
    predictions.insert(prediction.filename());
  }
  return predictions;
}
} // namespace gpudistance::app
