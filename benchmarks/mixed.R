# An lme4 loop: Rscript mixed.R FORMULA TABLE. Prints its CPU seconds and the mean squared error.
suppressMessages(library(lme4))
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[2])
control <- lmerControl(calc.derivs = FALSE, check.conv.singular = "ignore")  # lme4's faster setting
mse <- function(fold) {
  predicted <- numeric(nrow(data))
  for (k in unique(fold)) {
    fit <- lmer(as.formula(arguments[1]), data[fold != k, ], control = control)
    predicted[fold == k] <- predict(fit, data[fold == k, ], re.form = NA)
  }
  mean((data$y - predicted)^2)
}
seconds <- system.time(answer <- mean(sapply(data[startsWith(names(data), "fold")], mse)))
cat(sprintf("[%.15g, %.15g]", seconds[["user.self"]] + seconds[["sys.self"]], answer))
