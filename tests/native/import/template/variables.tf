variable "stage" {
  type    = string
  default = "prod"
}

variable "writes" {
  type = number
}

variable "scaling" {
  type    = object({ max = number, target = optional(number, 60) })
  default = { max = 400 }
}
