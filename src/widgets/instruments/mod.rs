//! The gauge, the pickers and the QR code.

#[cfg(feature = "translations")]
mod date_picker;
mod drawing;
mod gauge;
mod language;
mod qr_code;
mod roller;

built_in! {
    gauge::{Gauge, GaugeBand};
    roller::{Roller};
    #[cfg(feature = "translations")]
    date_picker::{DatePicker};
    qr_code::{QrCode, ErrorCorrection};
}
