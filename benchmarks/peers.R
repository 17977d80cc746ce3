# Rscript peers.R FUNCTION DATA.csv prints [median seconds, answer ...].
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[2])
draw_folds <- function(n) sample(rep_len(1:10, n))

mse <- function(predict_fold) {
  folds <- draw_folds(nrow(data))
  mean((data$y - unsplit(lapply(split(seq_along(folds), folds), predict_fold), folds))^2)
}

least_squares <- function() {
  set.seed(2)
  replicate(50, mse(function(test) predict(lm(y ~ ., data[-test, ]), data[test, ])))
}

log_loss <- function(fit) {
  set.seed(2)
  data$y <- factor(data$y)
  mean(replicate(50, {
    folds <- draw_folds(nrow(data))
    unlist(lapply(split(seq_along(folds), folds), function(test) {
      p <- predict(fit(data[-test, ]), data[test, ], type = "probs")
      -log(p[cbind(seq_along(test), as.integer(data$y[test]))])
    }))
  }))
}
classes <- function() log_loss(function(rows) nnet::multinom(y ~ ., rows, trace = FALSE))
ordered <- function() log_loss(function(rows) MASS::polr(y ~ ., rows))
counts <- function() {
  x <- model.matrix(y ~ ., data)
  set.seed(2)
  replicate(50, {
    folds <- draw_folds(nrow(x))
    predict_fold <- function(test) {
      drop(exp(x[test, ] %*% glm.fit(x[-test, ], data$y[-test], family = poisson())$coefficients))
    }
    predicted <- unsplit(lapply(split(seq_along(folds), folds), predict_fold), folds)
    mean(poisson()$dev.resids(data$y, predicted, 1))
  })
}

lasso <- function() {
  x <- model.matrix(y ~ ., data)[, -1]
  set.seed(1)
  mse(function(test) {
    set.seed(2)
    fit <- glmnet::cv.glmnet(x[-test, ], data$y[-test], foldid = draw_folds(nrow(x) - length(test)),
                             lambda = exp(seq(log(0.6), log(6e-4), length.out = 100)))
    drop(predict(fit, x[test, ], s = "lambda.min"))
  })
}

optimism <- function() {
  suppressMessages(library(rms))
  set.seed(3)
  validate(ols(y ~ ., data, x = TRUE, y = TRUE), B = 1000)["R-square", "index.corrected"]
}

interval <- function() {
  suppressMessages({library(mlr3inferr); library(mlr3learners)})
  lgr::get_logger("mlr3")$set_threshold("warn")
  task <- as_task_regr(data, target = "y")
  splits <- rsmp("ncv", folds = 10, repeats = 30)$instantiate(task)
  set.seed(2)
  dealt <- data.table::data.table(row_id = seq_len(nrow(data)), rep = rep(1:30, each = nrow(data)),
                                  fold = c(replicate(30, draw_folds(nrow(data)))))
  splits$instance <- data.table::setkeyv(dealt, c("rep", "fold"))
  ends <- resample(task, lrn("regr.lm"), splits)$aggregate(msr("ci.ncv", "regr.mse"))
  c(ends[1], (ends[3] - ends[1]) / qnorm(0.975))
}

job <- get(arguments[1])
seconds <- system.time(answer <- job())[["elapsed"]]  # this first run also loads the packages
if (seconds < 20) seconds <- median(replicate(3, system.time(job())[["elapsed"]]))
cat("[", paste(sprintf("%.15g", c(seconds, answer)), collapse = ","), "]")
