//! A mean over seeds, with its uncertainty.

use std::fmt;

/// A mean and the half-width of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The mean; NaN for no samples.
    pub mean: f64,
    /// Half the interval's width; infinite for fewer than two samples.
    pub margin: f64,
}

impl Estimate {
    /// Student's t interval for the mean of independent samples.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let samples: Vec<f64> = samples.into_iter().collect();
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        if samples.len() < 2 {
            return Self { mean, margin: f64::INFINITY };
        }
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, margin: student(samples.len() - 1) * (variance / count).sqrt() }
    }

    /// The interval's lower end.
    pub fn low(self) -> f64 {
        self.mean - self.margin
    }

    /// The interval's upper end.
    pub fn high(self) -> f64 {
        self.mean + self.margin
    }
}

/// The 97.5th percentile of Student's t: tabled while its series in `1 / freedom` is poor.
fn student(freedom: usize) -> f64 {
    let x = 1.0 / freedom as f64;
    let series = 1.959_964 + x * (2.372_272 + x * (2.822_499 + x * (2.555_85 + x * 1.589_5)));
    [12.7062, 4.3027, 3.1824, 2.7764].get(freedom - 1).copied().unwrap_or(series)
}

/// An exact value.
impl From<f64> for Estimate {
    fn from(mean: f64) -> Self {
        Self { mean, margin: 0.0 }
    }
}

/// `12.3 ± 0.4`, to the precision asked for or else to one decimal.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { mean, margin }, digits) = (self, f.precision().unwrap_or(1));
        match (mean.is_finite(), margin.is_finite()) {
            (true, true) => write!(f, "{mean:.digits$} ± {margin:.digits$}"),
            (true, false) => write!(f, "{mean:.digits$}"),
            (false, _) => f.write_str("none"),
        }
    }
}
