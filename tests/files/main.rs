//! Config files, scenarios and the commands that read and write them.

mod commands;
mod damage;
mod desk;
mod expectations;
mod experiments;
mod generated;
mod layering;
mod limits;
mod pinned;
mod reading;
mod rejections;
mod report;
mod samples;
mod saving;
mod slips;
