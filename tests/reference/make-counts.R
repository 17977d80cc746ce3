# Writes r-counts.json: Rscript make-counts.R
# Needs the packages jsonlite and MASS. The outcome is days a week of watching the news.
library(jsonlite)
survey <- read.csv("../../data/anes96.csv")[1:300, ]
folds <- seq_len(nrow(survey)) %% 5
formula <- TVnews ~ age + log(income) + factor(PID)
tight <- glm.control(epsilon = 1e-10, maxit = 100)

validate <- function(fit_to) {
  predict_fold <- function(test) predict(fit_to(survey[-test, ]), survey[test, ], type = "response")
  predicted <- unsplit(lapply(split(seq_along(folds), folds), predict_fold), folds)
  list(predictions = unname(predicted), coefficients = unname(coef(fit_to(survey))),
       deviance = mean(poisson()$dev.resids(survey$TVnews, predicted, 1)))
}

write_json(list(
  version = R.version.string,
  poisson = validate(function(rows) glm(formula, poisson, rows, control = tight)),
  negative_binomial = validate(function(rows) MASS::glm.nb(formula, rows, control = tight)),
  fixed_alpha = validate(function(rows) glm(formula, MASS::negative.binomial(2), rows, control = tight))
), "r-counts.json", digits = 8, auto_unbox = TRUE)
