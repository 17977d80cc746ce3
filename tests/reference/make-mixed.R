# Writes r-mixed.json: Rscript make-mixed.R. Needs the packages jsonlite and lme4.
# grunfeld.csv is Grunfeld's investment data on 11 firms, as recreated by Kleiber and Zeileis (2008).
# It is in the public domain, and was copied from statsmodels.
suppressMessages({library(jsonlite); library(lme4)})
data <- read.csv("grunfeld.csv")
data$late <- ifelse(data$year > 1945, "yes", "no")
data <- data[seq_len(nrow(data)) %% 7 != 0, ]  # so that the firms differ in size
firm <- match(data$firm, unique(data$firm))
folds <- list(new = firm %% 4, known = seq_len(nrow(data)) %% 4)
formulas <- c(
  "log(invest) ~ log(value) + log(capital) + (1 | firm)",
  "log(invest) ~ log(value) + log(capital) + (log(capital) | firm)",
  "log(invest) ~ log(value) + late + (late | firm)",
  "log(invest) ~ log(value) + log(capital) + (0 + log(capital) | firm)",
  "log(invest) ~ log(capital) + late + (log(capital) + late | firm)"
)
control <- lmerControl(optimizer = "bobyqa", optCtrl = list(rhoend = 1e-10))

# With few groups, lmer can stop on a boundary short of the best fit. So try several starts.
best_fit <- function(formula, rows) {
  fit <- function(start) suppressMessages(lmer(as.formula(formula), rows, control = control, start = start))
  first <- fit(NULL)
  lower <- getME(first, "lower")
  set.seed(1)
  starts <- replicate(6, pmax(rnorm(length(lower)), lower + 0.5), simplify = FALSE)
  fits <- c(first, lapply(starts, fit))
  fits[[which.min(sapply(fits, REMLcrit))]]
}

held_out <- function(formula, fold) {
  predicted <- numeric(nrow(data))
  for (k in unique(fold)) {
    fit <- best_fit(formula, data[fold != k, ])
    predicted[fold == k] <- predict(fit, data[fold == k, ], allow.new.levels = TRUE)
  }
  predicted
}
answers <- sapply(formulas, simplify = FALSE, function(formula) {
  fit <- best_fit(formula, data)
  c(lapply(folds, held_out, formula = formula),
    list(fixed = unname(fixef(fit)), fitted = unname(fitted(fit))))
})
write_json(answers, "r-mixed.json", digits = 7)
