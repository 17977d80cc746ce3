# Rscript tests/reference/make-classes.R, from the project's folder, writes r-classes.json:
# held-out probabilities of party identification (seven answers) in the first 60 rows of the
# election survey, for folds 1, 2, 3, 4, 5, 1, ...
survey <- transform(read.csv("data/anes96.csv"), PID = factor(PID), college = factor(educ > 4))
folds <- rep_len(1:5, nrow(survey))
formula <- PID ~ age + income + TVnews + college
fits <- list(
  classes = function(d) nnet::multinom(formula, d, trace = FALSE, reltol = 1e-15, maxit = 1000),
  ordered = function(d) MASS::polr(formula, d, control = list(reltol = 1e-15, maxit = 1000,
                                                               ndeps = rep(1e-6, 10)))
)
values <- lapply(fits, function(fit) {
  p <- matrix(NA, nrow(survey), 7)
  for (k in 1:5) p[folds == k, ] <- predict(fit(survey[folds != k, ]), survey[folds == k, ], type = "probs")
  whole <- fit(survey)
  list(held_out = p[1:60, ], coefficients = unname(coef(whole)), deviance = deviance(whole))
})
values$ordered$cuts <- unname(fits$ordered(survey)$zeta)
jsonlite::write_json(values, "tests/reference/r-classes.json", digits = 7, auto_unbox = TRUE)
