# Writes r-intervals.json with R 4.5.3: Rscript make-intervals.R
# Needs the packages jsonlite, mlr3inferr, mlr3learners and pmsampsize.
suppressMessages({library(jsonlite); library(mlr3inferr); library(mlr3learners); library(pmsampsize)})
lgr::get_logger("mlr3")$set_threshold("warn")
burnout <- read.csv("../../data/burnout.csv")

nested <- function(predictors, folds, repeats) {
  set.seed(1)
  task <- as_task_regr(burnout[c("y", predictors)], target = "y")
  done <- resample(task, lrn("regr.lm"), rsmp("ncv", folds = folds, repeats = repeats))
  dealt <- done$resampling$instance[order(rep, row_id)]
  list(predictors = predictors, folds = matrix(dealt$fold, repeats, byrow = TRUE),
       interval = unname(done$aggregate(msr("ci.ncv", "regr.mse"))))
}

number <- expand.grid(predictors = c(1, 8, 25, 60), r2 = c(0.02, 0.2, 0.7))
number$n <- mapply(function(p, r2) {
  pmsampsize("c", rsquared = r2, parameters = p, intercept = 1000, sd = 1)$sample_size
}, number$predictors, number$r2)
yes_no <- expand.grid(predictors = c(3, 24), r2 = c(0.05, 0.288), events = c(0.174, 0.5))
yes_no$n <- mapply(function(p, r2, events) {
  pmsampsize("b", csrsquared = r2, parameters = p, prevalence = events)$sample_size
}, yes_no$predictors, yes_no$r2, yes_no$events)

write_json(list(nested = list(nested(paste0("x", 1:3), 10, 3), nested(paste0("x", 1:12), 5, 6)),
                riley_number = number, riley_yes_no = yes_no), "r-intervals.json", digits = 12)
